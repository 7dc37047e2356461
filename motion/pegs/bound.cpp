#include <algorithm>
#include <vector>

#include "hal/core/light_meter.hpp"
#include "motion/pegs/route.hpp"

namespace ttt::motion::pegs {
namespace {

/// Returns the time from the end stops to a station.
double way_out_ms(const Machine& machine, Station station) {
  double longest = 0;
  for (const hal::Motor axis : hal::kAxes) {
    const AxisConfig& config = machine.axes[axis];
    longest = std::max(longest, 1000 * config.peg_mm(station.along(axis)) / config.speed_mm_per_s);
  }
  return longest;
}

/// Returns the shortest route from the platform past the references and the cells, to where the sensor is over the
/// platform.
std::vector<Station> scan_route(const Machine& machine) {
  const Layout& layout = machine.layout;
  std::vector<Station> stops{layout.robot_reference, layout.visitor_reference, layout.empty_reference};
  for (const game::Cell cell : game::kCells) stops.push_back(layout.cell(cell));
  for (Station& stop : stops) stop = layout.viewpoint(stop);

  Machine without_inertia = machine;
  without_inertia.settle_ms = without_inertia.spin_up_ms = 0;
  const Station end = layout.viewpoint(layout.platform);
  std::vector<Station> route;
  for (const std::size_t index : shortest_route(without_inertia, Procedure::kQuick, layout.platform, stops, end)) {
    route.push_back(stops[index]);
  }
  route.push_back(end);
  return route;
}

}  // namespace

/// The bound counts homing, the shortest route at top speed with both axes at once, the pliers' strokes and the two
/// checks. Starting, braking and the link cost nothing here.
double Machine::lower_bound_s(bool has_light_sensor, game::Cell cell) const {
  std::vector<Station> route = has_light_sensor ? scan_route(*this) : std::vector<Station>();
  route.insert(route.end(), {layout.platform, layout.cell(cell)});
  if (has_light_sensor) route.push_back(layout.viewpoint(layout.cell(cell)));
  route.push_back(layout.neutral);

  double total_ms = way_out_ms(*this, layout.neutral) + peg_timeout_ms + way_out_ms(*this, layout.platform);
  Station at = layout.platform;
  for (const Station next : route) {
    total_ms += travel_ms(*this, Procedure::kQuick, at, next);
    at = next;
  }
  total_ms += 3 * stroke_ms;
  if (has_light_sensor) total_ms += 2 * (lamp_ms + samples * hal::kSamplePeriodMs);
  return total_ms / 1000;
}

}  // namespace ttt::motion::pegs
