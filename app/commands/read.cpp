#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "base/outputs.hpp"
#include "vision/camera/photo.hpp"
#include "vision/camera/reader.hpp"

namespace ttt::app {
namespace {

struct ReadArguments {
  RobotOptions robot;
  std::optional<std::string> calibration;
  std::optional<std::string> corners;
  std::vector<std::string> images;
  std::optional<std::string> annotate;
  bool json = false;
};

struct Result {
  std::optional<vision::Sight> sight;
  std::optional<Error> error;
};

/// Returns the annotated picture's file. With several images each gets its number, as in seen-2.png.
std::string annotation_path(const ReadArguments& options, std::size_t index) {
  std::string path = *options.annotate;
  if (options.images.size() == 1) return path;
  return path.insert(std::min(path.rfind('.'), path.size()), fmt::format("-{}", index + 1));
}

Result read_one(const ReadArguments& options, std::size_t index, const vision::Calibration& calibration,
                const std::optional<vision::Corners>& corners) {
  Result result;
  try {
    const hal::Image image = vision::load_image(options.images[index]);
    result.sight = vision::read_board(calibration, image, corners);
    if (!result.sight->reading.unread().empty()) result.error = result.sight->unreadable();
    if (options.annotate) vision::save_image(annotation_path(options, index), vision::annotate(image, *result.sight));
  } catch (const Error& error) {
    result.error = error;
  }
  return result;
}

void report(const ReadArguments& options, const std::string& path, const Result& result) {
  const vision::BoardReading reading = result.sight ? result.sight->reading : vision::BoardReading{};
  if (!options.json) {
    if (result.error && result.error->kind() != Error::Kind::kRefused) return log::error(result.error->what());
    return say(
        fmt::format("{}  {}{}", reading.text(), path, result.error ? fmt::format("\n  {}", result.error->what()) : ""));
  }
  std::vector<double> confidence;
  confidence.reserve(reading.cells.size());
  for (const vision::CellReading& cell : reading.cells) confidence.push_back(std::round(cell.confidence * 100) / 100);
  JsonObject object;
  object.set("image", path).set("status", result.error ? "refused" : "read").set("board", reading.text());
  object.set("confidence", confidence);
  object.set("corners", result.sight ? std::optional(result.sight->corners.text()) : std::nullopt);
  if (result.error) object.set("code", result.error->error_code().name()).set("message", result.error->what());
  say(object);
}

int read(const ReadArguments& options) {
  const auto corners = options.corners ? std::optional(vision::parse_corners(*options.corners)) : std::nullopt;
  const std::string file = options.calibration.value_or(options.robot.load().camera.calibration);
  if (file.empty()) {
    throw bad_input(codes::kBadCall, "There is no calibration to read with.",
                    "Give --calibration FILE, or a --config that names one.");
  }
  const vision::Calibration calibration = vision::Calibration::load(file);
  for (std::size_t index = 0; options.annotate && index < options.images.size(); ++index) {
    require_not_an_input(annotation_path(options, index), options.images);
  }
  int status = kExitDone;
  for (std::size_t index = 0; index < options.images.size(); ++index) {
    const Result result = read_one(options, index, calibration, corners);
    report(options, options.images[index], result);
    if (result.error) status = std::max(status, static_cast<int>(result.error->kind()));
  }
  return status;
}

}  // namespace

void add_read(Command& program) {
  const auto options = std::make_shared<ReadArguments>();
  Command command =
      program.add("read", "Read the board in photographs",
                  {"ttt read --calibration rig.json *.jpg", "ttt read --calibration rig.json --annotate seen.png a.jpg",
                   R"(ttt read --calibration rig.json --corners "30 15 252 27 259 248 1 234" a.jpg)"});
  command.text("--calibration", "FILE", options->calibration, "From `ttt calibrate`");
  options->robot.add_config(command);
  command.text("--corners", "CORNERS", options->corners, "The 3x3 area; without this, the board is looked for");
  command.text("--annotate", "OUT.png", options->annotate, "Draw what was seen; several images are numbered");
  command.texts("image", "IMAGE", options->images, "Photographs").required();
  command.json(options->json);
  command.action([options] { return read(*options); });
}

}  // namespace ttt::app
