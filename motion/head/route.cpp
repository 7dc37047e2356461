#include "motion/head/route.hpp"

#include <algorithm>
#include <cmath>

#include "hal/core/light_meter.hpp"
#include "motion/head/route_search.hpp"

namespace ttt::motion::head {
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

double rails_travel_ms(std::array<double, 2> speeds_mm_per_s, Procedure procedure, Point from, Point to) {
  const double x_ms = 1000 * std::abs(to.x_mm - from.x_mm) / speeds_mm_per_s[hal::kX];
  const double y_ms = 1000 * std::abs(to.y_mm - from.y_mm) / speeds_mm_per_s[hal::kY];
  return procedure == Procedure::kClassic ? x_ms + y_ms : std::max(x_ms, y_ms);
}

std::vector<Waypoint> rails_path(Point from, Point to, std::array<double, 2> arrival_ms) {
  std::vector<Waypoint> path{{.at = from}};
  const auto [first_ms, last_ms] = std::ranges::minmax(arrival_ms);
  for (const double time_ms : {first_ms, last_ms}) {
    Point at;
    for (const hal::Motor motor : hal::kAxes) {
      at.along(motor) =
          std::lerp(from.along(motor), to.along(motor), time_ms >= arrival_ms[motor] ? 1 : time_ms / arrival_ms[motor]);
    }
    path.push_back({hal::Milliseconds(std::lround(time_ms)), at});
  }
  return path;
}

std::vector<std::size_t> shortest_route(const Machine& machine, Procedure procedure, Point from,
                                        std::span<const Point> stops, Point to) {
  // Rounding must not make the search go through all the routes that are equally long.
  constexpr double kSameMs = 1e-6;
  const auto hop_ms = [&](Point one, Point other) { return machine.travel_ms(procedure, one, other); };
  // The head comes to rest at every stop, and so loses nothing by changing direction.
  const auto turn_ms = [](Point /*before*/, Point /*at*/, Point /*next*/) { return 0.0; };
  return RouteSearch(from, stops, to, hop_ms, turn_ms, kSameMs).best();
}

double least_turn_ms(const Machine& machine, bool has_light_sensor, game::Cell cell, bool homes) {
  std::vector<Point> route;
  if (homes) route.push_back(machine.grip_for({}));
  route.push_back(machine.point(kPlatform));
  if (has_light_sensor) std::ranges::copy(scan_route(machine), std::back_inserter(route));
  route.insert(route.end(), {machine.point(kPlatform), machine.point(Place::of(cell))});
  if (has_light_sensor) route.push_back(machine.viewpoint(Place::of(cell)));
  route.push_back(machine.point(kNeutral));

  double total_ms = 0;
  Point at = machine.point(kNeutral);
  for (const Point next : route) {
    total_ms += machine.travel_ms(Procedure::kQuick, at, next);
    at = next;
  }
  total_ms += 3 * machine.stroke_ms;
  if (has_light_sensor) total_ms += 2 * (machine.lamp_ms + machine.samples * hal::kSamplePeriodMs);
  return total_ms;
}

}  // namespace ttt::motion::head
