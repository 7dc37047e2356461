#pragma once

#include <memory>
#include <string>
#include <string_view>

/// This is the one place where bytes become text. ICU tells the encoding and converts it.
namespace ttt {

/// Returns text as an editor saved it (UTF-8, UTF-16 or Windows-1252; any BOM; any line ends) as UTF-8 with LF.
[[nodiscard]] std::string decode_text(std::string_view bytes);

/// Converts a stream to UTF-8, in pieces that may end within a character.
class Decoder {
 public:
  /// The encoding is told from `sample`, which is the stream's beginning.
  explicit Decoder(std::string_view sample);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder();

  /// Returns whether the encoding keeps ASCII as it is, so that lines can be found before they are converted.
  [[nodiscard]] bool extends_ascii() const;
  [[nodiscard]] std::string convert(std::string_view bytes);

 private:
  struct Converters;
  std::unique_ptr<Converters> converters_;
};

}  // namespace ttt
