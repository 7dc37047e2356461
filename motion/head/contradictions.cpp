#include "motion/head/contradictions.hpp"

#include <fmt/core.h>

#include <cmath>

#include "motion/guide.hpp"
#include "motion/head/findings.hpp"
#include "motion/head/places.hpp"

namespace ttt::motion::head {
namespace {

/// A place that was found by ruler may seem to be this far beyond the end of a rail.
constexpr double kReachSlackMm = 4;
/// Pieces are 32 mm wide, and the rest allows for the ruler.
constexpr double kLeastApartMm = 28;

LaidOutPlace named_place(const char* words, const std::string& stem, const std::vector<double>& measured, Place place) {
  const std::string key = "layout." + stem + (measured.empty() ? "_pegs" : "_mm");
  return {words, {key, key}, place, place == kPlatform || place == kNeutral, place != kNeutral};
}

std::vector<LaidOutPlace> laid_out_places(const Machine& machine) {
  const MeasuredLayout& measured = machine.layout_mm;
  std::vector<LaidOutPlace> all{
      named_place("the platform", "platform", measured.platform, kPlatform),
      named_place("the robot's reference", "robot_reference", measured.robot_reference, kRobotReference),
      named_place("the visitor's reference", "visitor_reference", measured.visitor_reference, kVisitorReference),
      named_place("the empty reference", "empty_reference", measured.empty_reference, kEmptyReference)};
  for (const game::Cell cell : game::kCells) {
    all.push_back({fmt::format("cell {}", cell.number),
                   {measured.columns.empty() ? "layout.column_pegs" : "layout.columns_mm",
                    measured.rows.empty() ? "layout.row_pegs" : "layout.rows_mm"},
                   Place::of(cell),
                   true,
                   true});
  }
  // The empty reference may serve as the bare patch, whose place is then rounded.
  constexpr double kSamePlaceMm = 0.5;
  if (apart_mm(machine.point(kBarePatch), machine.point(kEmptyReference)) >= kSamePlaceMm) {
    all.push_back(named_place("the bare patch", "bare_patch", measured.bare_patch, kBarePatch));
  }
  return all;
}

std::optional<Contradiction> overlap(const Machine& machine, const LaidOutPlace& one, const LaidOutPlace& other) {
  const double distance_mm = apart_mm(machine.point(one.place), machine.point(other.place));
  // The sensor's spot is smaller than a piece, so a bare place may be nearer to its neighbours.
  const auto is_bare = [](const LaidOutPlace& it) { return it.place == kEmptyReference || it.place == kBarePatch; };
  const double least_mm = is_bare(one) && is_bare(other) ? 0 : is_bare(one) || is_bare(other) ? 20 : kLeastApartMm;
  if (distance_mm >= least_mm) return std::nullopt;
  const std::vector<std::string> keys{one.keys[hal::kX], other.keys[hal::kX], other.keys[hal::kY]};
  if (distance_mm == 0) {
    return {{keys, fmt::format("The layout puts {} and {} in the same place.", one.words, other.words),
             "Give each a place of its own."}};
  }
  return {{keys,
           fmt::format("The layout puts {} and {} only {:.0f} mm apart, and a piece is 32 mm wide.", one.words,
                       other.words, distance_mm),
           "Move them further apart, or correct the config's lengths."}};
}

}  // namespace

std::optional<Contradiction> beyond_the_rails(const Machine& machine, const LaidOutPlace& place) {
  for (const bool by_grip : {true, false}) {
    if (!(by_grip ? place.gripped : place.seen)) continue;
    const Point head = by_grip ? machine.point(place.place) : machine.viewpoint(place.place);
    const Point reached = machine.within_reach(head);
    for (const hal::Motor axis : hal::kAxes) {
      if (std::abs(reached.along(axis) - head.along(axis)) <= kReachSlackMm) continue;
      return {
          {{place.keys[axis], section_of(axis) + ".travel_mm", "layout.sensor_offset_mm"},
           fmt::format("The {} cannot reach {}: the head would be at {:.0f} mm on the {} rail, and stops at {:.0f}.",
                       by_grip ? "grip" : "sensor", place.words, head.along(axis), hal::axis_name(axis),
                       reached.along(axis)),
           fmt::format("Correct {}, or run `ttt setup`.", place.keys[axis])}};
    }
  }
  return std::nullopt;
}

std::optional<Contradiction> contradiction_in_layout(const Machine& machine, const ReachCheck& out_of_reach) {
  if (auto found = out_of_reach(named_place("neutral", "neutral", machine.layout_mm.neutral, kNeutral))) return found;

  const std::vector<LaidOutPlace> all = laid_out_places(machine);
  for (auto place = all.begin(); place != all.end(); ++place) {
    if (auto found = out_of_reach(*place)) return found;
    for (auto other = all.begin(); other != place; ++other) {
      if (auto found = overlap(machine, *other, *place)) return found;
    }
  }
  return std::nullopt;
}

std::optional<Contradiction> Machine::find_contradiction_in_guide() const {
  // This is half of a piece and half of the sensor's spot.
  constexpr double kLeastFromPieceMm = 21;
  if (feels_a_slip()) return std::nullopt;
  if (!has_own_light()) {
    return {{{"light.lamp", "mechanism"},
             "This mechanism must see its way while it holds a piece, and a lamp on the pliers' cable is dark then.",
             "Use a sensor with a light of its own and set light.lamp = \"always\", or use a camera."}};
  }
  for (const GuideStop& stop : whole_guide(cell_points(*this))) {
    if (apart_mm(within_reach(stop.grip), stop.grip) > kReachSlackMm) {
      return {{{"layout.rows_mm", "layout.columns_mm"},
               fmt::format("The grip cannot reach ({:.0f}, {:.0f}) mm, where it follows the guide tiles.",
                           stop.grip.x_mm, stop.grip.y_mm),
               "Leave room for one more row above the board."}};
    }
    for (const LaidOutPlace& place : laid_out_places(*this)) {
      const bool stays_bare = place.place == kEmptyReference || place.place == kBarePatch;
      if ((stays_bare && !stop.on_tile) || apart_mm(seen_from(stop.grip), point(place.place)) >= kLeastFromPieceMm)
        continue;
      return {{{"layout.sensor_offset_mm", place.keys[hal::kX]},
               fmt::format("The sensor would pass over {} as it follows the guide tiles.", place.words),
               "Mount the sensor half a cell to the side of the grip point, and keep the row above the board clear."}};
    }
  }
  return std::nullopt;
}

}  // namespace ttt::motion::head
