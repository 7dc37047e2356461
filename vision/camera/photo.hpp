#pragma once

#include <string>
#include <string_view>

#include "hal/camera.hpp"

/// These functions read and write pictures. The first call of any of them loads the codecs.
namespace ttt::vision {

constexpr int kMostMegapixels = 120;
/// OpenCV cannot warp a picture with a side much longer than this.
constexpr int kLongestPictureSidePx = 32'000;
constexpr int kUsualJpegQuality = 92;

/// Reads a JPEG, PNG, WebP, BMP, TIFF or PNM file, and turns it upright by its EXIF orientation. Throws
/// `file_unreadable`, `file_too_large`, `image_format`, `image_damaged` or `image_too_large`.
[[nodiscard]] hal::Image load_image(const std::string& path);

/// Throws `image_too_large` if the picture has too many pixels, or too long a side.
void require_usable_size(const hal::Image& image, std::string_view name);

/// Saves a picture in the format that the path's extension names. Throws `image_format` or `file_unwritable`.
void save_image(const std::string& path, const hal::Image& image);

/// These two work as load_image() and save_image() do, but on bytes in memory. `name` stands for the picture in errors,
/// and `extension` is an ending such as ".png".
[[nodiscard]] hal::Image decode_image(std::string_view bytes, std::string_view name);
[[nodiscard]] std::string encode_image(const hal::Image& image, const std::string& extension,
                                       int jpeg_quality = kUsualJpegQuality);

}  // namespace ttt::vision
