#include "motion/guide.hpp"

#include <algorithm>
#include <numeric>

namespace ttt::motion {

std::vector<GuideStop> guide_to(const std::array<Point, game::kCells.size()>& cells, game::Cell cell) {
  const auto at = [&](int column, int row) {
    const auto middle = [&](int in_row) { return cells.at(game::Cell{3 * in_row + column + 1}.index()); };
    if (row >= 0) return middle(row);
    const Point two_rows = middle(2) - middle(0);
    return middle(0) - Point{two_rows.x_mm / 2, two_rows.y_mm / 2};
  };
  std::vector<GuideStop> stops{{at(0, -1), true}};
  const auto hop_to = [&](Point next) {
    const Point last = stops.back().grip;
    stops.push_back({{std::midpoint(last.x_mm, next.x_mm), std::midpoint(last.y_mm, next.y_mm)}, false});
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

}  // namespace ttt::motion
