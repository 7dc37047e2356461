#include "vision/camera/stored.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/base64.hpp"
#include "base/error.hpp"
#include "base/json_object.hpp"
#include "vision/camera/calibration.hpp"
#include "vision/error_codes.hpp"

namespace ttt::vision {
namespace {

constexpr std::string_view kFormat = "ttt-camera-calibration";
/// Version 2 adds the orientation. An upright picture is still written as version 1, which older programs read rightly.
constexpr int kVersion = 2;

StoredPhoto read_photo(const nlohmann::json& fields) {
  StoredPhoto photo{.board = game::Board::parse(fields.at("board").get<std::string>()),
                    .width = fields.at("width"),
                    .height = fields.at("height"),
                    .corners = parse_corners(fields.at("corners").get<std::string>()),
                    .jpeg = from_base64(fields.at("view").get<std::string>()).value()};
  if (photo.width < 1 || photo.height < 1) throw std::out_of_range("size");
  for (const nlohmann::json& marker : fields.at("markers")) {
    Corners& corners = photo.markers[marker.at("id")];
    for (std::size_t at = 0; at < 4; ++at) {
      corners.points[at] = {marker.at("corners").at(2 * at), marker.at("corners").at(2 * at + 1)};
    }
  }
  return photo;
}

Orientation read_orientation(const nlohmann::json& file) {
  const Orientation orientation{file.at("quarter_turns"), file.at("mirrored")};
  if (orientation.quarter_turns < 0 || orientation.quarter_turns > 3) throw std::out_of_range("turns");
  return orientation;
}

JsonObject write_photo(const StoredPhoto& photo) {
  std::vector<JsonObject> markers;
  for (const auto& [id, corners] : photo.markers) {
    std::vector<double> numbers;
    for (const Point& point : corners.points) numbers.insert(numbers.end(), {point.x, point.y});
    markers.push_back(JsonObject().set("id", id).set("corners", numbers));
  }
  return JsonObject()
      .set("board", photo.board.text())
      .set("width", photo.width)
      .set("height", photo.height)
      .set("corners", photo.corners.text())
      .set("markers", markers)
      .set("view", to_base64(photo.jpeg));
}

}  // namespace

std::string write_stored(std::span<const StoredPhoto> photos) {
  std::vector<JsonObject> list;
  for (const StoredPhoto& photo : photos) list.push_back(write_photo(photo));
  const Orientation& orientation = photos.front().orientation;
  JsonObject file = JsonObject().set("format", kFormat).set("version", orientation.upright() ? 1 : kVersion);
  if (!orientation.upright())
    file.set("mirrored", orientation.mirrored).set("quarter_turns", orientation.quarter_turns);
  return file.set("photos", list).text() + "\n";
}

std::vector<StoredPhoto> read_stored(std::string_view text, std::string_view name) {
  const auto bad = [&](std::string_view problem) {
    return bad_input(codes::kBadCalibration, fmt::format("{} {}.", name, problem),
                     "Make a new one with `ttt calibrate`.");
  };
  if (text.find(kFormat) == std::string_view::npos) throw bad("is not a camera calibration");
  std::vector<StoredPhoto> photos;
  int version = 0;
  try {
    const nlohmann::json file = nlohmann::json::parse(text);
    version = file.at("version");
    if (version == 1 || version == kVersion) {
      for (const nlohmann::json& photo : file.at("photos")) photos.push_back(read_photo(photo));
      for (StoredPhoto& photo : photos) photo.orientation = version == 1 ? Orientation{} : read_orientation(file);
    }
  } catch (const std::exception&) {
    throw bad("is damaged or cut short");
  }
  if (version > kVersion) {
    throw bad_input(codes::kCalibrationTooNew,
                    fmt::format("{} is of version {}, and this ttt reads version {}.", name, version, kVersion),
                    "Update ttt, or make a new one with `ttt calibrate`.");
  }
  if (photos.empty() || photos.size() > Calibration::kMostPhotos) throw bad("is damaged");
  return photos;
}

}  // namespace ttt::vision
