#include <algorithm>
#include <cmath>

#include "motion/pegs/stepwise/drive_model.hpp"
#include "motion/pegs/stepwise/rail.hpp"

namespace ttt::motion::pegs {
namespace {

struct AxisArrival {
  double position_mm = 0;
  double at_ms = 0;
  /// An axis that looks for its end stop goes on running after it has arrived.
  double braked_at_ms = 0;
};

AxisArrival estimate_arrival(const Machine& machine, hal::Motor axis, const hal::AxisMove& move, double from_mm) {
  if (move.power_percent == 0) return {from_mm};
  const Rail rail(machine.axes[axis]);
  const DriveModel model = DriveModel::of(machine, axis);
  const int direction = (move.power_percent > 0) != machine.axes[axis].reversed ? 1 : -1;
  const double edge_mm = move.edges == 0 ? from_mm : rail.edge_mm(rail.zone_at(from_mm), direction, move.edges);
  const double edge_ms = model.time_ms(std::abs(move.power_percent) != model.slow_percent, std::abs(edge_mm - from_mm));
  if (move.edges == hal::kUntilEndStop) return {edge_mm, edge_ms, edge_ms + move.limit_ms};

  const Profile profile =
      model.profile_of(move, {.edges = move.edges, .counted_ms = static_cast<std::uint16_t>(edge_ms)});
  const double end_mm = std::clamp(from_mm + direction * model.whole_travel(profile).sum(), 0.0, rail.length_mm());
  return {end_mm, profile.fast_ms + profile.slow_ms, profile.fast_ms + profile.slow_ms};
}

}  // namespace

std::vector<Waypoint> Machine::estimate_path(const hal::Move& move, Point from) const {
  const std::array arrivals{estimate_arrival(*this, hal::kX, move.axes[hal::kX], from.x_mm),
                            estimate_arrival(*this, hal::kY, move.axes[hal::kY], from.y_mm)};
  std::vector<Waypoint> path{{.at = from}};
  const auto add = [&](double at_ms, Waypoint::Event event) {
    Point at;
    for (const hal::Motor axis : hal::kAxes) {
      const double share = at_ms >= arrivals[axis].at_ms ? 1 : at_ms / arrivals[axis].at_ms;
      at.along(axis) = std::lerp(from.along(axis), arrivals[axis].position_mm, share);
    }
    path.push_back({hal::Milliseconds(std::lround(at_ms)), at, event});
  };
  add(std::min(arrivals[hal::kX].at_ms, arrivals[hal::kY].at_ms), Waypoint::Event::kNone);
  add(std::max(arrivals[hal::kX].at_ms, arrivals[hal::kY].at_ms), Waypoint::Event::kNone);

  const double braked_ms = std::max(arrivals[hal::kX].braked_at_ms, arrivals[hal::kY].braked_at_ms);
  path.push_back(head::after_work(*this, move, path.back().at, braked_ms));
  return path;
}

}  // namespace ttt::motion::pegs
