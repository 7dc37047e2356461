#include "motion/guide.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

namespace ttt::motion {

std::vector<GuideStop> guide_to(const std::array<Point, game::kCells.size()>& cells, game::Cell cell) {
  const auto at = [&](int column, int row) {
    const auto middle = [&](int in_row) { return cells.at(game::Cell{3 * in_row + column + 1}.index()); };
    if (row >= 0) return middle(row);
    const Point two_rows = middle(2) - middle(0);
    return middle(0) - Point{two_rows.x_mm / 2, two_rows.y_mm / 2};
  };
  const auto gap = [](Point one, Point other) -> GuideStop {
    return {{std::midpoint(one.x_mm, other.x_mm), std::midpoint(one.y_mm, other.y_mm)}, false};
  };
  std::vector<GuideStop> stops;
  // Every way has a hop along X. A head that was stuck over the platform's piece and the robot's reference would
  // otherwise take them for the first column's tiles.
  if (cell.column() == 0) stops.push_back(gap(at(0, -1), at(1, -1)));
  stops.push_back({at(0, -1), true});
  const auto hop_to = [&](Point next) {
    stops.push_back(gap(stops.back().grip, next));
    stops.push_back({next, true});
  };
  for (int column = 1; column <= cell.column(); ++column) hop_to(at(column, -1));
  for (int row = 0; row <= cell.row(); ++row) hop_to(at(cell.column(), row));
  return stops;
}

std::vector<GuideStop> whole_guide(const std::array<Point, game::kCells.size()>& cells) {
  std::vector<GuideStop> all;
  for (const game::Cell cell : game::kCells) {
    if (cell.row() < 2) continue;
    for (const GuideStop& stop : guide_to(cells, cell)) {
      if (std::ranges::find(all, stop.grip, &GuideStop::grip) == all.end()) all.push_back(stop);
    }
  }
  return all;
}

GuideCorner far_corner(const std::array<Point, game::kCells.size()>& cells, Point from) {
  const std::vector<GuideStop> stops = whole_guide(cells);
  const auto tile = std::ranges::max_element(stops, {}, [&](const GuideStop& stop) {
    return stop.on_tile ? std::hypot(stop.grip.x_mm - from.x_mm, stop.grip.y_mm - from.y_mm) : -1;
  });
  return {tile->grip, std::prev(tile)->grip};
}

}  // namespace ttt::motion
