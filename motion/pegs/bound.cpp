#include <algorithm>
#include <vector>

#include "hal/core/light_meter.hpp"
#include "motion/pegs/route.hpp"

namespace ttt::motion::pegs {
namespace {

/// Returns the shortest route from the platform past the references and the cells, to where the sensor is over the
/// platform.
std::vector<Point> scan_route(const Machine& machine) {
  std::vector<Point> stops{machine.viewpoint(kRobotReference), machine.viewpoint(kVisitorReference),
                           machine.viewpoint(kEmptyReference)};
  for (const game::Cell cell : game::kCells) stops.push_back(machine.viewpoint(Place::of(cell)));

  const Point end = machine.viewpoint(kPlatform);
  std::vector<Point> route;
  for (const std::size_t index : shortest_route(machine, Procedure::kQuick, machine.point(kPlatform), stops, end)) {
    route.push_back(stops[index]);
  }
  route.push_back(end);
  return route;
}

}  // namespace

/// The bound counts homing, the shortest route at top speed with both axes at once, the pliers' strokes and the two
/// checks. Starting, braking and the link cost nothing here.
double Machine::lower_bound_s(bool has_light_sensor, game::Cell cell) const {
  const bool homes = feels_its_place();
  std::vector<Point> route;
  if (homes) route.emplace_back();
  route.push_back(point(kPlatform));
  if (has_light_sensor) std::ranges::copy(scan_route(*this), std::back_inserter(route));
  route.insert(route.end(), {point(kPlatform), point(Place::of(cell))});
  if (has_light_sensor) route.push_back(viewpoint(Place::of(cell)));
  route.push_back(point(kNeutral));

  double total_ms = homes && rolls() ? peg_timeout_ms : 0;
  Point at = point(kNeutral);
  for (const Point next : route) {
    total_ms += travel_ms(*this, Procedure::kQuick, at, next);
    at = next;
  }
  total_ms += 3 * stroke_ms;
  if (has_light_sensor) total_ms += 2 * (lamp_ms + samples * hal::kSamplePeriodMs);
  return total_ms / 1000;
}

}  // namespace ttt::motion::pegs
