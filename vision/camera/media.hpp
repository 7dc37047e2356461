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
  /// Returns nothing at the end of a file, or when the camera has gone.
  [[nodiscard]] virtual std::optional<hal::Image> next_frame() = 0;
};

/// OpenCV's codecs and video input. They live in the module ttt-media.so, so that a command that opens no picture
/// does not pay for loading them. Nothing here throws.
class Media {
 public:
  virtual ~Media() = default;
  /// Decodes a picture, and turns it upright by its EXIF orientation.
  [[nodiscard]] virtual std::optional<hal::Image> decode(std::string_view bytes) const = 0;
  /// Encodes a picture in the format of an extension such as ".png". `quality`, from 1 to 100, applies to JPEG.
  [[nodiscard]] virtual std::optional<std::string> encode(const hal::Image& image, const std::string& extension,
                                                          int quality) const = 0;
  /// All ways of opening return null for what cannot be opened.
  [[nodiscard]] virtual std::unique_ptr<Video> open_camera(const std::string& device) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Video> open_video_file(const std::string& path) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Video> open_pipeline(const std::string& pipeline) const = 0;
};

/// Loads the module at the first call. Throws `media_missing`.
[[nodiscard]] const Media& media();

}  // namespace ttt::vision

/// This is the only function that the module exports.
extern "C" const ttt::vision::Media* ttt_media_2();
