#include "vision/camera/jpeg_stream.hpp"

#include "base/files.hpp"

namespace ttt::vision {

std::optional<std::string> JpegSplitter::next() {
  constexpr std::size_t kLargestFrame = 32 * kMebibyte;
  constexpr std::string_view kStart = "\xFF\xD8\xFF";
  constexpr unsigned kStartMarker = 0xD8;
  constexpr unsigned kEndMarker = 0xD9;
  const auto byte = [&](std::size_t at) -> unsigned { return static_cast<unsigned char>(pending_[at]); };
  const auto drop = [&](std::size_t count) {
    pending_.erase(0, count);
    scanned_ = 0;
  };
  if (pending_.size() > kLargestFrame) drop(pending_.size());

  while (pending_.size() >= kStart.size()) {
    if (scanned_ == 0) {
      drop(std::min(pending_.find(kStart), pending_.size() - (kStart.size() - 1)));
      if (!pending_.starts_with(kStart)) break;
      scanned_ = 2;
    }
    const std::size_t at = pending_.find('\xFF', scanned_);
    if (at == std::string::npos || at + 1 == pending_.size()) break;
    const unsigned marker = byte(at + 1);
    if (marker == kEndMarker) {
      std::string picture = pending_.substr(0, at + 2);
      drop(picture.size());
      return picture;
    }
    if (marker == kStartMarker) {  // The picture before this one was torn.
      drop(std::max<std::size_t>(at, 1));
    } else if (marker < 0xC0 || marker == 0xFF || (marker >= 0xD0 && marker < kStartMarker)) {
      scanned_ = at + 1;
    } else {  // A segment states its length, and is stepped over because it may hold a thumbnail.
      if (at + 4 > pending_.size()) break;
      scanned_ = at + 2 + (byte(at + 2) << 8U | byte(at + 3));
    }
  }
  return std::nullopt;
}

}  // namespace ttt::vision
