#include <fmt/core.h>

#include <memory>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/outputs.hpp"
#include "controller/camera_scanner.hpp"
#include "vision/camera/photo.hpp"
#include "vision/setup/findings.hpp"
#include "vision/setup/setup.hpp"

namespace ttt::app {
namespace {

struct CalibrateArguments {
  RobotOptions robot;
  std::string out;
  std::optional<std::string> annotate;
  std::vector<std::string> images;
  std::vector<std::string> boards;
  std::vector<std::string> corners;
  bool json = false;
};

std::vector<vision::SetupPhoto> load_photos(const CalibrateArguments& options) {
  const std::size_t count = options.images.size();
  if (options.boards.size() != count || (options.corners.size() != count && options.corners.size() > 1)) {
    throw bad_input(codes::kBadCall,
                    fmt::format("There are {} of --image, {} of --board and {} of --corners.", count,
                                options.boards.size(), options.corners.size()),
                    "Give each --image its own --board. Give each its --corners, or one for all, or none.");
  }
  std::vector<vision::SetupPhoto> photos;
  for (std::size_t at = 0; at < count; ++at) {
    const game::Board board = game::Board::parse(options.boards[at]);
    std::optional<vision::Corners> corners;
    if (!options.corners.empty()) corners = vision::parse_corners(options.corners[at % options.corners.size()]);
    photos.push_back({vision::load_image(options.images[at]), board, corners, options.images[at]});
  }
  return photos;
}

int calibrate(const CalibrateArguments& options) {
  require_not_an_input(options.out, options.images);
  if (options.annotate) require_not_an_input(*options.annotate, options.images);
  if (options.annotate) require_not_an_input(*options.annotate, {options.out});
  const std::vector<vision::SetupPhoto> photos = load_photos(options);
  const vision::Fixtures fixtures = controller::fixtures_of(options.robot.load().mechanisms.chosen().geometry());
  const vision::Setup setup = vision::set_up_camera(photos, fixtures);
  const hal::Image& image = photos[setup.lead].image;
  const vision::TableSight sight = vision::sight_of_setup(setup, image, fixtures);
  if (options.annotate) vision::save_image(*options.annotate, vision::annotate_table(image, sight, fixtures));
  vision::require_sound_corners(photos[setup.lead], sight, fixtures);
  replace_file(options.out, setup.calibration.text());

  const auto count = [&](game::Piece piece) {
    int cells = 0;
    for (const vision::SetupPhoto& photo : photos) cells += photo.board.cells(piece).size();
    return cells;
  };
  const int visitor = count(game::Piece::kVisitor);
  const int robot = count(game::Piece::kRobot);
  const int empty = count(game::Piece::kEmpty);
  if (options.json) {
    JsonObject object = JsonObject().set("calibration", options.out).set("photos", photos.size());
    setup.describe(object.set("visitor", visitor).set("robot", robot).set("empty", empty));
    say(object.set("platform_supplied", sight.platform_supplied));
  } else {
    if (options.corners.empty()) say(fmt::format("Found the board at \"{}\".", sight.board.corners.text()));
    say(setup.way_round());
    if (sight.platform_supplied == false)
      say("No piece is seen on the platform. If one lies there, a turn will not work.");
    say(fmt::format("Learned from {} X, {} O and {} empty, and wrote {}.", visitor, robot, empty, options.out));
  }
  return kExitDone;
}

}  // namespace

void add_calibrate(Command& program) {
  const auto options = std::make_shared<CalibrateArguments>();
  Command command = program.add(
      "calibrate", "Learn the pieces from photographs of known boards",
      {"ttt calibrate --out rig.json --image a.jpg --board XXO/O../X.O --annotate found.png",
       R"(ttt calibrate --out rig.json --image a.jpg --board .OX/XO./OXX --corners "30 15 252 27 259 248 1 234")"});
  command.text("--out", "FILE", options->out, "The calibration to write").required();
  command.texts("--image", "FILE", options->images, "A photograph; repeat the three options for more").required();
  command.texts("--board", "BOARD", options->boards, "What it shows, row by row").required();
  command.texts("--corners", "CORNERS", options->corners,
                "Its 3x3 area, clockwise from the top left; found if left out");
  command.text("--annotate", "FILE", options->annotate, "Save a picture of the cells and references as found");
  options->robot.add_config(command);
  command.json(options->json);
  command.action([options] { return calibrate(*options); });
}

}  // namespace ttt::app
