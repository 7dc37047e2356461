#include <fmt/core.h>

#include <memory>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/outputs.hpp"
#include "vision/camera/photo.hpp"
#include "vision/camera/reader.hpp"

namespace ttt::app {
namespace {

struct CalibrateArguments {
  std::string out;
  std::vector<std::string> images;
  std::vector<std::string> boards;
  std::vector<std::string> corners;
  bool json = false;
};

std::vector<vision::KnownPhoto> load_photos(const CalibrateArguments& options) {
  const std::size_t count = options.images.size();
  if (options.boards.size() != count || (options.corners.size() != count && options.corners.size() != 1)) {
    throw bad_input(codes::kBadCall,
                    fmt::format("There are {} of --image, {} of --board and {} of --corners.", count,
                                options.boards.size(), options.corners.size()),
                    "Give each --image its own --board and --corners. One --corners may serve all.");
  }
  std::vector<vision::KnownPhoto> photos;
  for (std::size_t at = 0; at < count; ++at) {
    const game::Board board = game::Board::parse(options.boards[at]);
    const vision::Corners corners = vision::parse_corners(options.corners[at % options.corners.size()]);
    photos.push_back({vision::load_image(options.images[at]), board, corners, options.images[at]});
  }
  return photos;
}

int calibrate(const CalibrateArguments& options) {
  require_not_an_input(options.out, options.images);
  const std::vector<vision::KnownPhoto> photos = load_photos(options);
  replace_file(options.out, vision::Calibration::learn(photos).text());

  const auto count = [&](game::Piece piece) {
    int cells = 0;
    for (const vision::KnownPhoto& photo : photos) cells += photo.board.cells(piece).size();
    return cells;
  };
  const int visitor = count(game::Piece::kVisitor);
  const int robot = count(game::Piece::kRobot);
  const int empty = count(game::Piece::kEmpty);
  if (options.json) {
    say(JsonObject()
            .set("calibration", options.out)
            .set("photos", photos.size())
            .set("visitor", visitor)
            .set("robot", robot)
            .set("empty", empty));
  } else {
    say(fmt::format("Learned from {} X, {} O and {} empty, and wrote {}.", visitor, robot, empty, options.out));
  }
  return kExitDone;
}

}  // namespace

void add_calibrate(Command& program) {
  const auto options = std::make_shared<CalibrateArguments>();
  Command command = program.add(
      "calibrate", "Learn the pieces from photographs of known boards",
      {R"(ttt calibrate --out rig.json --image a.jpg --board .OX/XO./OXX --corners "30 15 252 27 259 248 1 234")"});
  command.text("--out", "FILE", options->out, "The calibration to write").required();
  command.texts("--image", "FILE", options->images, "A photograph; repeat the three options for more").required();
  command.texts("--board", "BOARD", options->boards, "What it shows, row by row").required();
  command.texts("--corners", "CORNERS", options->corners, "Its 3x3 area: eight numbers, clockwise from the top left")
      .required();
  command.json(options->json);
  command.action([options] { return calibrate(*options); });
}

}  // namespace ttt::app
