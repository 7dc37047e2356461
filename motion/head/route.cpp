#include "motion/head/route.hpp"

#include <algorithm>
#include <cmath>

#include "motion/head/route_search.hpp"

namespace ttt::motion::head {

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

}  // namespace ttt::motion::head
