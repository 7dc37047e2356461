#include "boards/tiles/settings.hpp"

#include <algorithm>

#include "boards/grid/servo.hpp"

namespace ttt::boards {

std::vector<Setting> TilesSettings::bind() {
  std::vector<Setting> all = players.bind("tiles");
  all.push_back({"tiles.move_ms", &move_ms, "How long one servo gets before the next one moves.", 100, 3000});
  all.push_back({"tiles.hold", &hold, "True keeps the servos powered at rest, for tiles that would spring back."});
  for (std::size_t box = 0; box < degrees.size(); ++box) {
    all.push_back({"tiles.box_" + std::to_string(box + 1) + "_degrees", &degrees[box],
                   "The servo's angles for blank, X and O.", 0, 180});
  }
  return all;
}

core::TilesCommand TilesSettings::command(const Board& board) const {
  core::TilesCommand command{.move_ms = static_cast<std::uint16_t>(move_ms), .hold = hold};
  for (const Cell cell : game::kCells) {
    const auto face = static_cast<std::size_t>(std::ranges::find(kFaces, board.at(cell)) - kFaces.begin());
    command.pulse_us[cell.index()] = pulse_us(degrees[cell.index()].at(face));
  }
  return command;
}

}  // namespace ttt::boards
