#include "vision/camera/markers.hpp"

#include <fmt/core.h>

#include <memory>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "vision/camera/photo.hpp"

namespace ttt::app {
namespace {

struct MarkersArguments {
  std::string out = "markers.png";
  bool json = false;
};

int write_markers(const MarkersArguments& options) {
  vision::save_image(options.out, vision::marker_sheet());
  if (options.json) {
    say(JsonObject().set("image", options.out).set("markers", vision::kMarkerCount));
  } else {
    say(fmt::format(
        "Wrote {}. Print it at any size, fix a marker near each corner of the board, then run `ttt calibrate`.",
        options.out));
  }
  return kExitDone;
}

}  // namespace

void add_markers(Command& program) {
  const auto options = std::make_shared<MarkersArguments>();
  Command command = program.add("markers", "Make a page of ArUco markers, by which the camera finds the board",
                                {"ttt markers --out markers.png"});
  command.text("--out", "FILE", options->out, "The picture to write; markers.png unless given");
  command.json(options->json);
  command.action([options] { return write_markers(*options); });
}

}  // namespace ttt::app
