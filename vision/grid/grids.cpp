#include "vision/grid/grids.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>

#include "vision/camera/orientation.hpp"
#include "vision/camera/view.hpp"
#include "vision/grid/small_picture.hpp"

namespace ttt::vision {
namespace {

/// The four lines round a middle cell, in order round it, and its corners. Corner n is where line n meets the one
/// before it.
struct Hash {
  std::array<const Line*, 4> lines;
  std::array<cv::Point2d, 4> corners;
  double clearness = 0;
};

double sine_between(const Line& one, const Line& other) { return std::abs(one.direction.cross(other.direction)); }

bool has_shape_of_cell(const std::array<cv::Point2d, 4>& corners) {
  constexpr double kLeastSidePx = 10;
  constexpr double kMostRatioOfNeighbours = 2;
  constexpr double kMostRatioOfOpposites = 1.25;
  const auto side = [&](std::size_t at) { return corners[(at + 1) % 4] - corners[at % 4]; };
  for (std::size_t at = 0; at < 4; ++at) {
    const double length = cv::norm(side(at));
    if (length < kLeastSidePx || length > kMostRatioOfNeighbours * cv::norm(side(at + 1)) ||
        length > kMostRatioOfOpposites * cv::norm(side(at + 2)) || side(at).dot(side(at + 2)) > 0)
      return false;
  }
  return true;
}

/// Returns the clearness of the weakest line, or of the weakest pair of ends, or 0 if that is far below the best. The
/// ends tell the middle cell from its neighbours, beyond which the lines stop.
double clearness_of(const Hash& hash) {
  constexpr double kEndFromCells = 0.1;
  constexpr double kEndToCells = 0.7;
  constexpr double kLeastShareOfClearest = 0.4;
  std::array<double, 8> parts{};
  for (std::size_t at = 0; at < 4; ++at) {
    const Line& line = *hash.lines[at];
    const cv::Point2d from = hash.corners[at];
    const cv::Point2d to = hash.corners[(at + 1) % 4];
    const cv::Point2d cell = to - from;
    const double before = line.clearness(from - cell * kEndFromCells, from - cell * kEndToCells);
    const double after = line.clearness(to + cell * kEndFromCells, to + cell * kEndToCells);
    parts[at] = (before + line.clearness(from, to) + after) / 3;
    parts[4 + (at + 3) % 4] += before / 2;
    parts[4 + (at + 1) % 4] += after / 2;
  }
  const auto [weakest, clearest] = std::ranges::minmax(parts);
  return weakest >= kLeastShareOfClearest * clearest ? weakest : 0;
}

std::vector<Hash> clearest_hashes(const std::vector<Line>& lines) {
  constexpr double kMostSineOfPair = 0.25;
  constexpr double kLeastSineOfCrossing = 0.75;
  constexpr double kLeastClearness = 0.08;
  constexpr std::size_t kMostHashes = 6;
  std::vector<std::pair<const Line*, const Line*>> pairs;
  for (auto one = lines.begin(); one != lines.end(); ++one) {
    for (auto other = lines.begin(); other != one; ++other) {
      if (sine_between(*one, *other) < kMostSineOfPair) pairs.emplace_back(&*one, &*other);
    }
  }
  std::vector<Hash> hashes;
  for (auto rows = pairs.begin(); rows != pairs.end(); ++rows) {
    for (auto columns = pairs.begin(); columns != rows; ++columns) {
      if (sine_between(*rows->first, *columns->first) < kLeastSineOfCrossing) continue;
      Hash hash{{rows->first, columns->first, rows->second, columns->second}};
      for (std::size_t at = 0; at < 4; ++at) hash.corners[at] = hash.lines[at]->crossing(*hash.lines[(at + 3) % 4]);
      if (has_shape_of_cell(hash.corners)) hash.clearness = clearness_of(hash);
      if (hash.clearness >= kLeastClearness) hashes.push_back(hash);
    }
  }
  std::ranges::stable_sort(hashes, std::greater(), &Hash::clearness);
  hashes.resize(std::min(hashes.size(), kMostHashes));
  return hashes;
}

/// Returns the line of the board's frame that lies beyond one side of the middle cell, or else where it would be.
Line outer_side(const Hash& hash, std::size_t side, const std::vector<Line>& lines) {
  constexpr double kMostErrorCells = 0.3;
  constexpr double kMostSineOfSlant = 0.2;
  constexpr double kLeastShareOfHash = 0.7;
  const std::array<cv::Point2f, 4> middle_cell{{{1, 1}, {2, 1}, {2, 2}, {1, 2}}};
  std::array<cv::Point2f, 4> corners;
  for (std::size_t at = 0; at < 4; ++at) corners[at] = hash.corners[(side + at) % 4];
  const cv::Matx33d to_picture = cv::getPerspectiveTransform(middle_cell.data(), corners.data());
  const auto in_perspective = [&](double x, double y) {
    const Point point = transformed(to_picture, {x, y});
    return cv::Point2d(point.x, point.y);
  };
  // Lines may converge by perspective, or by a careless hand. The outer cells are put halfway between the two cases.
  const auto expected = [&](double x) {
    return (in_perspective(x, 0) + 2 * in_perspective(x, 1) - in_perspective(x, 2)) / 2;
  };
  const cv::Point2d along = expected(3) - expected(0);
  const Line guess{expected(0), along / cv::norm(along)};
  const double cell_px = cv::norm(expected(1) - hash.corners[side]);

  const Line* best = &guess;
  double least = kLeastShareOfHash * hash.clearness;
  for (const Line& line : lines) {
    const double error_px = std::abs(line.direction.cross(expected(1.5) - line.origin));
    if (sine_between(line, guess) > kMostSineOfSlant || error_px > kMostErrorCells * cell_px) continue;
    if (const double clearness = line.clearness(expected(0), expected(3)); clearness > least) {
      least = clearness;
      best = &line;
    }
  }
  return {best->origin, best->direction};
}

Corners board_round(const Hash& hash, const std::vector<Line>& lines) {
  std::array<Line, 4> sides;
  for (std::size_t at = 0; at < 4; ++at) sides[at] = outer_side(hash, at, lines);
  Corners corners;
  for (std::size_t at = 0; at < 4; ++at) {
    const cv::Point2d corner = sides[at].crossing(sides[(at + 1) % 4]);
    corners.points[at] = {corner.x, corner.y};
  }
  return corners;
}

}  // namespace

std::vector<Grid> find_grids(const cv::Mat3b& picture, const std::vector<LineKind>& kinds) {
  // Each halving finds lines twice as wide, and lets them wander twice as far.
  constexpr std::array kLongestSidesPx{640, 320, 160, 80};
  constexpr double kSameGridCells = 0.35;
  std::vector<Grid> grids;
  for (const int longest_side : kLongestSidesPx) {
    const SmallPicture small(picture, longest_side);
    cv::Mat1f lightness;
    cv::extractChannel(log_colours(small.pixels), lightness, 0);
    for (const LineKind kind : kinds) {
      const std::vector<Line> lines = find_lines(lightness, kind);
      for (const Hash& hash : clearest_hashes(lines)) {
        const std::optional<Corners> corners = small.board_in_full_picture(board_round(hash, lines));
        if (corners) grids.push_back({*corners, kind, hash.clearness});
      }
    }
  }
  std::ranges::stable_sort(grids, std::greater(), &Grid::clearness);
  std::vector<Grid> distinct;
  for (const Grid& grid : grids) {
    const auto same = [&](const Grid& kept) {
      return kept.kind == grid.kind && cells_apart(kept.corners, grid.corners) < kSameGridCells;
    };
    if (std::ranges::none_of(distinct, same)) distinct.push_back(grid);
  }
  return distinct;
}

bool stands_out(const Grid& grid, const std::vector<Grid>& grids) {
  constexpr double kElsewhereCells = 0.9;
  constexpr double kLeastLead = 1.15;
  return std::ranges::all_of(grids, [&](const Grid& other) {
    return cells_apart(grid.corners, other.corners) < kElsewhereCells || grid.clearness >= kLeastLead * other.clearness;
  });
}

std::optional<Grid> find_plain_grid(const cv::Mat3b& picture) {
  const std::vector<Grid> grids = find_line_grids(picture);
  return !grids.empty() && stands_out(grids[0], grids) ? std::optional(grids[0]) : std::nullopt;
}

}  // namespace ttt::vision
