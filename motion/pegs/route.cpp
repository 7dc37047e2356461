#include "motion/pegs/route.hpp"

#include <algorithm>
#include <cmath>

#include "motion/head/route.hpp"
#include "motion/head/route_search.hpp"

namespace ttt::motion::pegs {

double travel_ms(const Machine& machine, Procedure procedure, Station from, Station to) {
  const double x_ms = std::abs(to.x - from.x) * machine.axes[hal::kX].peg_time_ms();
  const double y_ms = std::abs(to.y - from.y) * machine.axes[hal::kY].peg_time_ms();
  return procedure == Procedure::kClassic ? x_ms + y_ms : std::max(x_ms, y_ms);
}

std::vector<std::size_t> shortest_route(const Machine& machine, Procedure procedure, Station from,
                                        std::span<const Station> stops, Station to) {
  const auto hop_ms = [&](Station one, Station other) { return travel_ms(machine, procedure, one, other); };
  const auto turn_ms = [&](Station before, Station at, Station next) -> double {
    const Heading came = Heading::of(at - before);
    const Heading goes = Heading::of(next - at);
    if (came.reverses_into(goes)) return machine.settle_ms;
    return came == goes ? 0 : machine.spin_up_ms;
  };
  return head::RouteSearch(from, stops, to, hop_ms, turn_ms, 0).best();
}

double Machine::travel_ms(Procedure procedure, Point from, Point to) const {
  return head::rails_travel_ms({axes[hal::kX].speed_mm_per_s, axes[hal::kY].speed_mm_per_s}, procedure, from, to);
}

}  // namespace ttt::motion::pegs
