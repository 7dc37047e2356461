#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/encoding.hpp"

namespace ttt {

/// Turns bytes, as they arrive, into lines of UTF-8. Each line goes through decode_text() by itself, so that a damaged
/// line, or a file that was joined from several, does not spoil the other lines.
class LineSplitter {
 public:
  void add(std::string_view bytes);
  /// Says that no more bytes will come, so that a last line needs no line end.
  void finish();

  /// Returns the next whole line without its line end, or nothing if more bytes are needed.
  [[nodiscard]] std::optional<std::string> next();

  /// Returns how many bytes of the next line have arrived.
  [[nodiscard]] std::size_t next_length() const;
  /// Drops what an unfinished line has beyond `length` bytes. Call it only when next() has returned nothing.
  void cut_unfinished(std::size_t length);

 private:
  void start_decoding();

  std::unique_ptr<Decoder> decoder_;
  std::string buffer_;
  std::size_t start_ = 0;
  bool after_return_ = false;
  bool finished_ = false;
};

}  // namespace ttt
