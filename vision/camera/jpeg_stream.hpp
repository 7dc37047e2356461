#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ttt::vision {

/// Cuts a stream of bytes, as Motion JPEG is sent, into its pictures. Whatever lies between them is dropped.
class JpegSplitter {
 public:
  void add(std::string_view bytes) { pending_ += bytes; }
  /// Returns the next whole picture, if its last byte has arrived.
  [[nodiscard]] std::optional<std::string> next();

 private:
  std::string pending_;
  /// How much of the picture at the start of `pending_` has been gone through. It is 0 until one has begun.
  std::size_t scanned_ = 0;
};

}  // namespace ttt::vision
