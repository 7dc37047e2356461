#include "motion/head/places.hpp"

#include <algorithm>
#include <cmath>

#include "motion/guide.hpp"

namespace ttt::motion::head {
namespace {

/// A spare piece keeps this far, middle to middle, from any place that it must not disturb. The second figure is for a
/// crowded table.
constexpr std::array kClearancesMm{56.0, 44.0};
/// The sensor sees nothing of a piece that lies this far away.
constexpr double kOutOfSightMm = 31.5;

std::vector<Point> places_of_pieces(const Machine& machine) {
  std::vector<Point> places{machine.point(kPlatform), machine.point(kRobotReference), machine.point(kVisitorReference)};
  for (const game::Cell cell : game::kCells) places.push_back(machine.point(Place::of(cell)));
  return places;
}

bool is_clear(Point point, const std::vector<Point>& taken, double clearance_mm) {
  return std::ranges::none_of(taken, [&](Point other) { return apart_mm(point, other) < clearance_mm; });
}

}  // namespace

double apart_mm(Point one, Point other) {
  return std::max(std::abs(one.x_mm - other.x_mm), std::abs(one.y_mm - other.y_mm));
}

std::array<Point, game::kCells.size()> cell_points(const Machine& machine) {
  std::array<Point, game::kCells.size()> points;
  for (const game::Cell cell : game::kCells) points[cell.index()] = machine.point(Place::of(cell));
  return points;
}

std::vector<Point> guide_tiles(const Machine& machine) {
  if (machine.feels_a_slip()) return {};
  std::vector<Point> tiles;
  for (const GuideStop& stop : whole_guide(cell_points(machine))) {
    if (stop.on_tile) tiles.push_back(machine.seen_from(stop.grip));
  }
  return tiles;
}

std::vector<Point> spare_points(const Machine& machine) {
  constexpr std::size_t kEnough = 8;
  std::vector<Point> taken = places_of_pieces(machine);
  for (const Place place : {kNeutral, kEmptyReference, kBarePatch}) taken.push_back(machine.point(place));
  const std::vector<Point> candidates = machine.candidate_points();
  const std::vector<Point> tiles = guide_tiles(machine);
  std::vector<Point> spares;
  for (const double clearance_mm : kClearancesMm) {
    for (const Point point : candidates) {
      const bool free = is_clear(point, taken, clearance_mm) && is_clear(point, spares, kOutOfSightMm) &&
                        is_clear(point, tiles, kOutOfSightMm);
      if (free && spares.size() < kEnough) spares.push_back(point);
    }
    if (!spares.empty()) break;
  }
  return spares;
}

Point find_bare_patch(const Machine& machine) {
  // A new patch keeps further off, because the platform is wider than a piece and the places are known by ruler.
  constexpr double kWellClearMm = 40;
  std::vector<Point> taken = places_of_pieces(machine);
  std::ranges::copy(guide_tiles(machine), std::back_inserter(taken));
  const Point head = machine.viewpoint(kBarePatch);
  if (machine.within_reach(head) == head && is_clear(machine.point(kBarePatch), taken, kOutOfSightMm)) {
    return machine.point(kBarePatch);
  }
  const Point platform = machine.point(kPlatform);
  Point best = machine.point(kEmptyReference);
  for (const Point point : machine.candidate_points()) {
    if (is_clear(point, taken, kWellClearMm) && apart_mm(point, platform) < apart_mm(best, platform)) best = point;
  }
  return best;
}

}  // namespace ttt::motion::head
