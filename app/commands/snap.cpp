#include <fmt/core.h>

#include <memory>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "rig/plant_spec.hpp"
#include "rig/virtual_calibration.hpp"
#include "vision/camera/photo.hpp"
#include "vision/camera/webcam.hpp"

namespace ttt::app {
namespace {

struct SnapArguments {
  RobotOptions robot;
  std::string out;
  std::optional<std::string> camera;
  std::optional<std::string> board;
  bool json = false;
};

struct Picture {
  hal::Image image;
  /// The board's corners in the picture, which are known only for the simulated robot.
  std::optional<std::string> corners;
};

Picture from_simulator(const sim::PlantSpec& spec, const game::Board& board) {
  sim::Pieces pieces(spec, 0);
  pieces.lay_out(board);
  pieces.supply();
  sim::Renderer renderer(spec);
  return {renderer.render({.pieces = pieces.lying(), .grip_point = spec.start}),
          rig::true_corners(renderer, {}).text()};
}

int snap(const SnapArguments& options) {
  const controller::Config config = options.robot.load();
  const std::string source = options.camera.value_or(config.camera.source);
  const bool simulated = config.simulated() && source.empty();
  if ((options.board || options.robot.plant) && !simulated) {
    throw bad_input(codes::kBadCall, "--board and --plant are for the simulated robot.",
                    "Leave them out: a real camera sees its own table.");
  }
  const Picture picture =
      simulated ? from_simulator(rig::plant_spec(config), game::Board::parse(options.board.value_or(".........")))
                : Picture{vision::take_picture(source)};
  vision::save_image(options.out, picture.image);
  if (options.json) {
    say(JsonObject()
            .set("image", options.out)
            .set("width", picture.image.width)
            .set("height", picture.image.height)
            .set("corners", picture.corners));
  } else {
    say(fmt::format("Wrote {}, {} by {} pixels.{}", options.out, picture.image.width, picture.image.height,
                    picture.corners
                        ? fmt::format(" It shows the simulated robot, whose corners are \"{}\".", *picture.corners)
                        : ""));
  }
  return kExitDone;
}

}  // namespace

void add_snap(Command& program) {
  const auto options = std::make_shared<SnapArguments>();
  Command command =
      program.add("snap", "Save one picture from the camera, to calibrate on",
                  {"ttt snap --camera 0 --out board.png", "ttt snap --board xo./.x./..o --out simulated.png"});
  options->robot.add_config(command);
  options->robot.add_plant(command);
  command.text("--out", "FILE", options->out, "The picture to write").required();
  command.text("--camera", "SOURCE", options->camera,
               "An index, device, video, pipe, exec:COMMAND or GStreamer pipeline");
  command.text("--board", "B", options->board, "Lay out the simulated table");
  command.json(options->json);
  command.action([options] { return snap(*options); });
}

}  // namespace ttt::app
