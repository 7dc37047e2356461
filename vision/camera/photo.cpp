#include "vision/camera/photo.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "vision/camera/media.hpp"
#include "vision/error_codes.hpp"

namespace ttt::vision {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kLargestFile = 200 * kMebibyte;

/// What a file says of itself, read before any memory is spent on its pixels.
struct Header {
  double pixels = 0;
  bool whole = true;
};

std::size_t big_endian(std::string_view bytes, std::size_t at, std::size_t count) {
  std::size_t value = 0;
  for (const char byte : bytes.substr(std::min(at, bytes.size()), count)) {
    value = value << 8U | static_cast<unsigned char>(byte);
  }
  return value;
}

double product(std::size_t width, std::size_t height) {
  return static_cast<double>(width) * static_cast<double>(height);
}

/// The decoder fills the rest of a torn JPEG with grey and calls it a success, so the end marker is looked for here.
Header jpeg_header(std::string_view bytes) {
  Header header{.whole = false};
  for (std::size_t at = bytes.find('\xFF', 2); at < bytes.size() - 1; at = bytes.find('\xFF', at)) {
    const std::size_t marker = big_endian(bytes, at + 1, 1);
    if (marker == 0xDA) {  // The pixels begin. Thumbnails, with end markers of their own, lie behind.
      header.whole = bytes.find("\xFF\xD9", at) != std::string_view::npos;
      break;
    }
    const bool frame = (marker & 0xF0U) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (frame) header.pixels = product(big_endian(bytes, at + 7, 2), big_endian(bytes, at + 5, 2));
    at += marker == 0xFF ? 1 : 2 + big_endian(bytes, at + 2, 2);
  }
  return header;
}

Header read_header(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with("\xFF\xD8")) return jpeg_header(bytes);
  if (bytes.starts_with("\x89PNG")) {
    return {product(big_endian(bytes, 16, 4), big_endian(bytes, 20, 4)), bytes.rfind("IEND") != std::string_view::npos};
  }
  constexpr std::array kOthers{"RIFF"sv, "BM"sv, "II*\0"sv, "MM\0*"sv, "P5"sv, "P6"sv};
  if (std::ranges::any_of(kOthers, [&](std::string_view start) { return bytes.starts_with(start); })) return {};
  const bool heif = bytes.size() > 8 && bytes.substr(4).starts_with("ftyp");
  const char* const what = bytes.empty() ? "is empty"
                           : heif        ? "is a HEIC or AVIF picture, or a video"
                                         : "is no picture";
  throw bad_input(codes::kImageFormat, fmt::format("{} {}.", name, what), "Save the photograph as JPEG or PNG.");
}

void check_size(double pixels, std::string_view name) {
  if (pixels <= kMostMegapixels * 1e6) return;
  throw bad_input(codes::kImageTooLarge,
                  fmt::format("{} has {:.0f} megapixels, and the limit is {}.", name, pixels / 1e6, kMostMegapixels),
                  "Scale it down: a board 300 pixels wide is plenty.");
}

}  // namespace

void require_usable_size(const hal::Image& image, std::string_view name) {
  check_size(static_cast<double>(image.width) * image.height, name);
  if (std::max(image.width, image.height) <= kLongestPictureSidePx) return;
  throw bad_input(codes::kImageTooLarge,
                  fmt::format("{} is {} by {} pixels, and the limit for a side is {}.", name, image.width, image.height,
                              kLongestPictureSidePx),
                  "Crop it or scale it down: a board 300 pixels wide is plenty.");
}

hal::Image decode_image(std::string_view bytes, std::string_view name) {
  const Header header = read_header(bytes, name);
  check_size(header.pixels, name);
  std::optional<hal::Image> image = header.whole ? media().decode(bytes) : std::nullopt;
  if (!image) {
    throw bad_input(codes::kImageDamaged, fmt::format("{} is {}.", name, header.whole ? "damaged" : "cut short"),
                    "Copy the photograph again, or take a new one.");
  }
  require_usable_size(*image, name);
  return std::move(*image);
}

std::string encode_image(const hal::Image& image, const std::string& extension, int jpeg_quality) {
  std::optional<std::string> bytes = media().encode(image, lower(extension), jpeg_quality);
  if (!bytes) {
    throw bad_input(codes::kImageFormat, fmt::format("Cannot save a picture with the ending {}.", quote(extension)),
                    "End the file's name with .png or .jpg.");
  }
  return std::move(*bytes);
}

hal::Image load_image(const std::string& path) { return decode_image(read_file(path, "image", kLargestFile), path); }

void save_image(const std::string& path, const hal::Image& image) {
  const std::size_t dot = path.find_last_of("./");
  replace_file(path, encode_image(image, dot != std::string::npos && path[dot] == '.' ? path.substr(dot) : ""));
}

}  // namespace ttt::vision
