#include "evaluation/bound.hpp"

#include <algorithm>
#include <vector>

#include "hal/core/light_meter.hpp"
#include "motion/route.hpp"

namespace ttt::evaluation {
namespace {

using motion::Procedure;
using motion::Station;

/// From the end stops.
double way_out_ms(const motion::Machine& machine, Station station) {
  double longest = 0;
  for (const hal::Motor axis : hal::kAxes) {
    const motion::AxisConfig& config = machine.axes[axis];
    longest = std::max(longest, 1000 * config.peg_mm(station.along(axis)) / config.speed_mm_per_s);
  }
  return longest;
}

/// From the platform past the references and the cells, to where the sensor is over the platform.
std::vector<Station> scan_route(const motion::Machine& machine) {
  const motion::Layout& layout = machine.layout;
  std::vector<Station> stops{layout.robot_reference, layout.visitor_reference, layout.empty_reference};
  for (const game::Cell cell : game::kCells) stops.push_back(layout.cell(cell));
  for (Station& stop : stops) stop = layout.viewpoint(stop);

  motion::Machine nimble = machine;
  nimble.settle_ms = nimble.spin_up_ms = 0;
  const Station end = layout.viewpoint(layout.platform);
  std::vector<Station> route;
  for (const std::size_t index : shortest_route(nimble, Procedure::kQuick, layout.platform, stops, end)) {
    route.push_back(stops[index]);
  }
  route.push_back(end);
  return route;
}

}  // namespace

double lower_bound_s(const motion::Machine& machine, bool camera, game::Cell cell) {
  const motion::Layout& layout = machine.layout;
  std::vector<Station> route = camera ? std::vector<Station>() : scan_route(machine);
  route.insert(route.end(), {layout.platform, layout.cell(cell)});
  if (!camera) route.push_back(layout.viewpoint(layout.cell(cell)));
  route.push_back(layout.neutral);

  double total_ms = way_out_ms(machine, layout.neutral) + machine.peg_timeout_ms + way_out_ms(machine, layout.platform);
  Station at = layout.platform;
  for (const Station next : route) {
    total_ms += travel_ms(machine, Procedure::kQuick, at, next);
    at = next;
  }
  total_ms += 3 * machine.stroke_ms;
  if (!camera) total_ms += 2 * (machine.lamp_ms + machine.samples * hal::kSamplePeriodMs);
  return total_ms / 1000;
}

}  // namespace ttt::evaluation
