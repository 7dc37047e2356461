#include "evaluation/bound.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "motion/head/route_search.hpp"
#include "sim/kinematics.hpp"

namespace ttt::evaluation {
namespace {

/// A stance is each carriage's distance from its home end.
using Stance = std::array<double, 2>;

Stance gripping(const sim::PlantSpec& plant, sim::Point place) {
  const sim::Point carriages = sim::carriages_for(plant, place);
  return {carriages.x, carriages.y};
}

Stance seeing(const sim::PlantSpec& plant, sim::Point place) {
  // The sensor of a polar arm swings with the head, so the grip point is found by closing in on it.
  constexpr int kRounds = 12;
  sim::Point grip = place;
  for (int round = 0; round < kRounds; ++round) {
    const sim::Point seen = sim::on_head(plant, grip, plant.sensor_offset);
    grip = {grip.x + place.x - seen.x, grip.y + place.y - seen.y};
  }
  return gripping(plant, grip);
}

double rolling_s(const sim::AxisSpec& axis, double way_mm) { return std::abs(way_mm) / axis.top_speed_mm_per_s; }

/// A ratchet has no spin-up.
double from_rest_s(const sim::AxisSpec& axis, double way_mm) {
  const double constant_s = axis.driven_ms / 1000;
  const double least_s = rolling_s(axis, way_mm);
  return axis.step_mm > 0 ? least_s : least_s - constant_s * std::expm1(-least_s / constant_s);
}

/// Returns how long a motor must run on at the end stop, until the narrowest gap would have been crossed.
double wait_for_peg_s(const sim::AxisSpec& axis) {
  double pitch_mm = axis.length_mm;
  for (std::size_t peg = 1; peg < axis.pegs_mm.size(); ++peg)
    pitch_mm = std::min(pitch_mm, axis.pegs_mm[peg] - axis.pegs_mm[peg - 1]);
  return rolling_s(axis, std::max(pitch_mm - axis.peg_width_mm / 2 - axis.pegs_mm.front(), 0.0));
}

/// Times the ways between stances. The axes move at once, so the slower one counts.
struct Ways {
  const sim::PlantSpec& plant;
  bool counts_pegs;

  using Timing = double (*)(const sim::AxisSpec&, double);

  [[nodiscard]] double direct_s(Stance from, Stance to, Timing timing = rolling_s) const {
    return std::max(timing(plant.axes[0], to[0] - from[0]), timing(plant.axes[1], to[1] - from[1]));
  }

  [[nodiscard]] double by_end_stops_s(Stance from, Stance to, Timing timing = rolling_s) const {
    double slower_s = 0;
    for (const std::size_t index : {0U, 1U}) {
      const sim::AxisSpec& axis = plant.axes[index];
      const double wait_s = counts_pegs ? wait_for_peg_s(axis) : 0;
      slower_s = std::max(slower_s, timing(axis, from[index]) + wait_s + from_rest_s(axis, to[index]));
    }
    return slower_s;
  }
};

/// Returns the least time from Run until the grip point is over `target` with the piece.
double until_drop_s(const Ways& ways, Checks checks, Stance target) {
  const sim::PlantSpec& plant = ways.plant;
  const Stance start = gripping(plant, plant.start);
  const Stance platform = gripping(plant, plant.platform);
  const auto first_s = [&](Stance to) {
    return checks.homes ? ways.by_end_stops_s(start, to, from_rest_s) : ways.direct_s(start, to, from_rest_s);
  };
  if (!checks.by_light) return first_s(platform) + ways.direct_s(platform, target);

  std::vector<Stance> stops;
  for (const sim::Point place : {plant.platform, plant.robot_reference, plant.visitor_reference, plant.empty_reference})
    stops.push_back(seeing(plant, place));
  for (const game::Cell cell : game::kCells) stops.push_back(seeing(plant, plant.centre(cell)));

  // A lamp on the pliers drops what they hold, so the scan lies between two visits to the platform. Without one, the
  // piece may be fetched on the way.
  const bool lamp = !plant.light.always_on;
  if (!lamp) stops.push_back(platform);
  constexpr Stance kRun{-std::numeric_limits<double>::max(), 0};
  const auto hop_s = [&](Stance from, Stance to) { return from == kRun ? first_s(to) : ways.direct_s(from, to); };
  const auto no_loss = [](Stance /*before*/, Stance /*at*/, Stance /*next*/) { return 0.0; };
  constexpr double kSameS = 1e-9;

  Stance at = lamp ? platform : kRun;
  const Stance end = lamp ? platform : target;
  double total_s = lamp ? first_s(platform) + ways.direct_s(platform, target) : 0;
  const motion::head::RouteSearch search(at, std::span<const Stance>(stops), end, hop_s, no_loss, kSameS);
  for (const std::size_t index : search.best()) total_s += hop_s(std::exchange(at, stops[index]), stops[index]);
  return total_s + hop_s(at, end);
}

}  // namespace

double lower_bound_s(const sim::PlantSpec& plant, Checks checks, game::Cell cell) {
  const Ways ways{plant, checks.counts_pegs};
  const Stance start = gripping(plant, plant.start);
  const Stance target = gripping(plant, plant.centre(cell));
  const double dropped_s = until_drop_s(ways, checks, target);
  if (!checks.by_light) return dropped_s + ways.direct_s(target, start);
  const Stance view = seeing(plant, plant.centre(cell));
  return dropped_s + ways.direct_s(target, view) +
         (checks.counts_pegs ? ways.by_end_stops_s(view, start) : ways.direct_s(view, start));
}

}  // namespace ttt::evaluation
