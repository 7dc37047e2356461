#include "vision/camera/orientation.hpp"

#include <algorithm>
#include <cmath>

namespace ttt::vision {

std::array<Orientation, 8> Orientation::all() {
  return {{{0, false}, {0, true}, {2, false}, {2, true}, {1, false}, {3, false}, {1, true}, {3, true}}};
}

Point Orientation::seen(Point place) const {
  if (mirrored) place.x = 3 - place.x;
  for (int turn = 0; turn < quarter_turns; ++turn) place = {3 - place.y, place.x};
  return place;
}

game::Cell Orientation::seen(game::Cell cell) const {
  const Point middle = seen(Point{cell.column() + 0.5, cell.row() + 0.5});
  return {1 + static_cast<int>(middle.x) + 3 * static_cast<int>(middle.y)};
}

game::Board Orientation::seen(const game::Board& board) const {
  game::Board shown;
  for (const game::Cell cell : game::kCells) shown = shown.with(seen(cell), board.at(cell));
  return shown;
}

std::string Orientation::words() const {
  constexpr std::array kTurns{"upright", "turned a quarter clockwise", "upside down", "turned a quarter anticlockwise"};
  std::string turn = kTurns.at(static_cast<std::size_t>(quarter_turns));
  if (!mirrored) return turn;
  return quarter_turns == 0 ? "mirrored" : "mirrored and " + turn;
}

Corners headed_like(Corners corners, const Corners& model) {
  // The rows and the columns both count, because a slanting view bends them by different angles.
  const auto agreement = [&](const Corners& one) {
    double sum = 0;
    for (std::size_t at = 0; at < 4; ++at) {
      const auto heading = [&](const Corners& of) {
        return std::atan2(of.points[(at + 1) % 4].y - of.points[at].y, of.points[(at + 1) % 4].x - of.points[at].x);
      };
      sum += std::cos(heading(one) - heading(model));
    }
    return sum;
  };
  Corners best = corners;
  for (int turn = 1; turn < 4; ++turn) {
    std::ranges::rotate(corners.points, corners.points.begin() + 1);
    if (agreement(corners) > agreement(best)) best = corners;
  }
  return best;
}

Corners from_top_left(Corners corners) {
  if (!corners.usable()) std::ranges::reverse(corners.points);
  return headed_like(corners, {{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}});
}

}  // namespace ttt::vision
