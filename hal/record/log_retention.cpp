#include "hal/record/log_retention.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <vector>

#include "base/calendar.hpp"
#include "base/files.hpp"

namespace ttt::hal::record {
namespace {

namespace fs = std::filesystem;

/// The cap is divided into this many parts. A log is closed once it fills one, so that deleting the oldest loses
/// little, and one is kept free for the next turn.
constexpr std::size_t kParts = 10;
constexpr std::string_view kStemShape = "0000-00-00_0000";

/// A log and the files beside it.
struct Volume {
  std::vector<fs::path> files;
  std::uint64_t bytes = 0;
};

bool is_ours(std::string_view name) {
  const auto fits = [](char letter, char shape) {
    return shape == '0' ? letter >= '0' && letter <= '9' : letter == shape;
  };
  if (!std::ranges::equal(name.substr(0, kStemShape.size()), kStemShape, fits)) return false;
  const std::string_view rest = name.substr(kStemShape.size());
  constexpr std::size_t kAfterHash = 17;
  return rest == ".jsonl" || (rest.starts_with('-') && rest.find_first_not_of("0123456789abcdef", 1) == kAfterHash);
}

std::map<std::string, Volume> volumes_in(const std::string& folder) {
  std::map<std::string, Volume> volumes;
  std::error_code problem;
  for (fs::directory_iterator file(folder, problem); !problem && file != fs::end(file); file.increment(problem)) {
    const std::string name = file->path().filename().string();
    std::error_code no_size;
    const std::uintmax_t bytes = file->file_size(no_size);
    if (no_size || !is_ours(name)) continue;
    Volume& volume = volumes[name.substr(0, kStemShape.size())];
    volume.files.push_back(file->path());
    volume.bytes += bytes;
  }
  return volumes;
}

/// Returns the stem of today's last log if it has room, or else of the one after it.
std::string current_stem(const std::map<std::string, Volume>& volumes, std::uint64_t part_bytes) {
  constexpr int kLastNumber = 9999;
  const std::string day = today();
  int number = 1;
  for (const auto& [stem, volume] : volumes) {
    if (stem.starts_with(day)) number = std::stoi(stem.substr(day.size() + 1)) + (volume.bytes >= part_bytes ? 1 : 0);
  }
  return fmt::format("{}_{:04}", day, std::min(number, kLastNumber));
}

}  // namespace

std::string default_log_folder() { return state_folder() + "/recordings"; }

LogLocation make_room(const std::string& folder, std::uint64_t most_bytes) {
  const std::map<std::string, Volume> volumes = volumes_in(folder);
  const std::uint64_t part_bytes = most_bytes / kParts;
  const std::string current = current_stem(volumes, part_bytes);
  std::uint64_t used = 0;
  for (const auto& [stem, volume] : volumes) used += volume.bytes;
  for (const auto& [stem, volume] : volumes) {
    if (used + part_bytes <= most_bytes) break;
    if (stem == current) continue;
    std::error_code ignored;
    for (const fs::path& file : volume.files) fs::remove(file, ignored);
    used -= volume.bytes;
  }
  return {fmt::format("{}/{}.jsonl", folder, current), most_bytes - std::min(used, most_bytes)};
}

}  // namespace ttt::hal::record
