#include "boards/cube/bitmap.hpp"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "boards/cube/error_codes.hpp"

namespace ttt::boards::cube {

std::string css(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2], colour[3]);
}

Bitmap::Bitmap(int width, int height, Colour colour)
    : width_(width), height_(height), pixels_(offset(0, height), colour) {}

Bitmap Bitmap::from_png(std::string_view bytes, const std::string& path, int longest_side) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const auto unreadable = [&] {
    return bad_input(codes::kBadPicture,
                     fmt::format("{} cannot be read as a PNG picture: {}.", path,
                                 bytes.empty() ? "it is empty" : static_cast<const char*>(image.message)),
                     "Save it again as PNG.");
  };
  if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0) throw unreadable();
  if (std::cmp_greater(std::max(image.width, image.height), longest_side)) {
    png_image_free(&image);
    throw bad_input(codes::kBadPicture, fmt::format("{} has {} by {} pixels.", path, image.width, image.height),
                    fmt::format("Make it at most {0} by {0}.", longest_side));
  }
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  Bitmap bitmap(static_cast<int>(image.width), static_cast<int>(image.height));
  if (png_image_finish_read(&image, nullptr, bitmap.pixels_.data(), 0, nullptr) == 0) throw unreadable();
  return bitmap;
}

std::string Bitmap::png() const {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(width_),
                  .height = static_cast<png_uint_32>(height_),
                  .format = PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels_.data(), 0, nullptr) == 0) {
    throw fault(codes::kBadPicture,
                fmt::format("A picture could not be made: {}.", static_cast<const char*>(image.message)),
                "Close some programs and try again.");
  }
  return bytes.substr(0, size);
}

bool Bitmap::opaque() const {
  return std::ranges::all_of(pixels_, [](Colour pixel) { return pixel[3] == UINT8_MAX; });
}

void Bitmap::blend(int x, int y, Colour colour) {
  Colour& pixel = pixels_[offset(x, y)];
  if (colour[3] == UINT8_MAX) pixel = colour;
  if (colour[3] == UINT8_MAX || colour[3] == 0) return;
  const int above = colour[3] * UINT8_MAX;
  const int below = pixel[3] * (UINT8_MAX - colour[3]);
  const int both = above + below;
  for (std::size_t part = 0; part < 3; ++part) {
    pixel[part] = static_cast<std::uint8_t>(((colour[part] * above) + (pixel[part] * below) + (both / 2)) / both);
  }
  pixel[3] = static_cast<std::uint8_t>(both / UINT8_MAX);
}

void Bitmap::draw(const Bitmap& other, int x, int y) {
  for (int row = std::max(y, 0); row < std::min(y + other.height_, height_); ++row) {
    for (int column = std::max(x, 0); column < std::min(x + other.width_, width_); ++column) {
      blend(column, row, other.at(column - x, row - y));
    }
  }
}

Bitmap Bitmap::turned_clockwise() const {
  Bitmap result(height_, width_);
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) result.pixels_[result.offset(height_ - 1 - y, x)] = at(x, y);
  }
  return result;
}

}  // namespace ttt::boards::cube
