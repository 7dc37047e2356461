#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "hal/camera.hpp"

namespace ttt::vision {

/// An open camera or video file.
class Video {
 public:
  virtual ~Video() = default;
  /// Nothing at the end of a file, or when the camera has gone.
  [[nodiscard]] virtual std::optional<hal::Image> next_frame() = 0;
};

/// OpenCV's codecs and video input. They live in the module ttt-media.so, so that a command that opens no picture
/// does not pay for loading them. Nothing here throws.
class Media {
 public:
  virtual ~Media() = default;
  /// Upright, by the EXIF orientation.
  [[nodiscard]] virtual std::optional<hal::Image> decode(std::string_view bytes) const = 0;
  /// `extension` is such as ".png". `quality`, from 1 to 100, is for JPEG.
  [[nodiscard]] virtual std::optional<std::string> encode(const hal::Image& image, const std::string& extension,
                                                          int quality) const = 0;
  /// These give null for what cannot be opened.
  [[nodiscard]] virtual std::unique_ptr<Video> open_camera(const std::string& device) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Video> open_video_file(const std::string& path) const = 0;
};

/// Loads the module at the first call. Throws `media_missing`.
[[nodiscard]] const Media& media();

}  // namespace ttt::vision

/// The module's only entry.
extern "C" const ttt::vision::Media* ttt_media_1();
