#include "boards/cube/picture_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "boards/cube/error_codes.hpp"

namespace ttt::boards::cube {
namespace {

constexpr std::size_t kMostPictureFiles = 512;
constexpr int kLongestPictureSide = 2 * kDisplayPixels;
constexpr unsigned kPipePictures = 16;
constexpr const char* kNamingAdvice = "Name each picture by its number from 0 to 65535, as in 0.png and 12.png.";

/// The bits of `ends` are 8 for the top, 4 for the right, 2 for the bottom and 1 for the left. The kit's game lays the
/// pictures with one end over the others, as couplings of 120 by 32 pixels.
SharedPicture kit_pipe(unsigned ends) {
  constexpr Colour kBrass{232, 176, 72, 255};
  if (ends == 8 || ends == 2) return std::make_shared<Picture>(120, 32, kBrass, std::vector<Shape>());
  if (ends == 4 || ends == 1) return std::make_shared<Picture>(32, 120, kBrass, std::vector<Shape>());
  constexpr std::array<Point, 4> kEnds{{{0, 120}, {120, 240}, {240, 120}, {120, 0}}};
  std::vector<Shape> shapes;
  for (const auto& [colour, width] : {std::pair{Colour{150, 170, 190, 255}, 72.0}, {{56, 189, 248, 255}, 44.0}}) {
    for (unsigned bit = 0; bit < kEnds.size(); ++bit) {
      if (((ends >> bit) & 1U) != 0) shapes.push_back({colour, width, {{120, 120}, kEnds.at(bit)}});
    }
  }
  return std::make_shared<Picture>(kDisplayPixels, kDisplayPixels, Colour{22, 36, 58, 255}, std::move(shapes));
}

std::vector<std::filesystem::path> numbered_files(const std::string& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code trouble;
  for (std::filesystem::directory_iterator at(folder, trouble), end; !trouble && at != end; at.increment(trouble)) {
    const std::string stem = at->path().stem();
    if (stem.starts_with('.')) continue;
    if (lower(at->path().extension().string()) == ".png" && stem.find_first_not_of("0123456789") == std::string::npos) {
      files.push_back(at->path());
    } else {
      log::warn_once(fmt::format("{} is passed over, since it is not named NUMBER.png.", quote(at->path().string())));
    }
    if (files.size() > kMostPictureFiles) {
      throw bad_input(codes::kBadPicture, fmt::format("{} has more than {} pictures.", folder, kMostPictureFiles),
                      "Keep only those of one game in it.");
    }
  }
  if (trouble) {
    throw bad_input(codes::kFileUnreadable, fmt::format("Cannot read the folder {}: {}.", folder, trouble.message()),
                    "Name the folder that holds the game's pictures.");
  }
  if (files.empty()) throw bad_input(codes::kBadPicture, fmt::format("{} has no pictures.", folder), kNamingAdvice);
  std::ranges::sort(files);
  return files;
}

/// The kit names its sixteen pipes by their four bits, from 0000.png to 1111.png.
bool named_by_bits(const std::filesystem::path& file) {
  const std::string stem = file.stem();
  return stem.size() == 4 && stem.find_first_not_of("01") == std::string::npos;
}

}  // namespace

NumberedPictures load_pictures(const std::string& folder) {
  NumberedPictures pictures;
  if (folder.empty()) {
    for (unsigned ends = 0; ends < kPipePictures; ++ends) pictures[static_cast<int>(ends)] = kit_pipe(ends);
    return pictures;
  }
  const std::vector<std::filesystem::path> files = numbered_files(folder);
  const bool bits = std::ranges::count_if(files, named_by_bits) == kPipePictures;
  for (const std::filesystem::path& file : files) {
    const long number = std::strtol(file.stem().c_str(), nullptr, bits && named_by_bits(file) ? 2 : 10);
    if (number > UINT16_MAX || pictures.contains(static_cast<int>(number))) {
      throw bad_input(codes::kBadPicture,
                      fmt::format("The number of {} is {}.", file.string(),
                                  number > UINT16_MAX ? "too high" : "that of another picture"),
                      kNamingAdvice);
    }
    const std::string bytes = read_file(file, "picture", 4 * kMebibyte);
    pictures[static_cast<int>(number)] = std::make_shared<Picture>(Bitmap::from_png(bytes, file, kLongestPictureSide));
  }
  return pictures;
}

}  // namespace ttt::boards::cube
