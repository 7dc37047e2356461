#include "motion/head_path.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace ttt::motion {
namespace {

using hal::Milliseconds;
using Kind = hal::Step::Kind;
using Event = Waypoint::Event;

double& along(HeadPoint& point, hal::Motor axis) { return axis == hal::kX ? point.x_mm : point.y_mm; }

/// One axis's part of a step, as if the other stood still.
std::vector<Waypoint> axis_path(const Machine& machine, const hal::Step& step, hal::Motor axis, Waypoint at) {
  const AxisConfig& config = machine.axes[axis];
  std::vector<Waypoint> path{at};
  const auto go = [&](double wanted_mm) {
    const double to_mm = std::clamp(wanted_mm, 0.0, config.peg_mm(config.pegs - 1) + config.first_peg_mm);
    at.time += Milliseconds(std::lround(1000 * std::abs(to_mm - along(at.at, axis)) / config.speed_mm_per_s));
    along(at.at, axis) = to_mm;
    path.push_back(at);
  };
  if (step.kind == Kind::kTravel) {
    go(along(at.at, axis) + step.pegs[axis] * config.peg_pitch_mm);
  } else if (step.pegs[axis] >= 0) {
    go(0);
    at.time += Milliseconds(step.time_ms);
    path.push_back(at);
    go(config.peg_mm(step.pegs[axis]));
  }
  return path;
}

void add_motion(std::vector<Waypoint>& path, const Machine& machine, const hal::Step& step) {
  const Waypoint from = path.back();
  const std::vector<Waypoint> x = axis_path(machine, step, hal::kX, from);
  const std::vector<Waypoint> y = axis_path(machine, step, hal::kY, from);
  std::set<Milliseconds> times;
  for (const Waypoint& turn : x) times.insert(turn.time);
  for (const Waypoint& turn : y) times.insert(turn.time);
  times.erase(from.time);
  for (const Milliseconds time : times) path.push_back({time, {head_at(x, time).x_mm, head_at(y, time).y_mm}});
}

void add_pause(std::vector<Waypoint>& path, int time_ms, Event event) {
  path.push_back({path.back().time + Milliseconds(time_ms), path.back().at, event});
}

}  // namespace

HeadPoint point_of(const Machine& machine, Station station) {
  return {machine.axes[hal::kX].peg_mm(station.x), machine.axes[hal::kY].peg_mm(station.y)};
}

std::string_view name(Waypoint::Event event) {
  constexpr std::array kNames{"", "look", "open", "close"};
  return kNames.at(static_cast<std::size_t>(event));
}

std::vector<Waypoint> leg_path(const Machine& machine, const hal::Leg& leg, HeadPoint from) {
  std::vector<Waypoint> path{{.at = from}};
  for (const hal::Step& step : leg) {
    if (step.kind == Kind::kHome || step.kind == Kind::kTravel) {
      add_motion(path, machine, step);
      if (step.look) add_pause(path, machine.lamp_ms, Event::kLook);
    } else {
      const Event event = step.kind == Kind::kOpen ? Event::kOpen : Event::kClose;
      add_pause(path, machine.settle_ms + step.time_ms, step.kind == Kind::kWait ? Event::kNone : event);
    }
  }
  add_pause(path, machine.settle_ms, Event::kNone);
  return path;
}

void fit_path(std::vector<Waypoint>& path, Milliseconds took, bool finished) {
  if (finished) {
    const Milliseconds planned = std::max(path.back().time, Milliseconds(1));
    for (Waypoint& point : path) point.time = point.time * took.count() / planned.count();
    return;
  }
  const Waypoint last{took, head_at(path, took)};
  std::erase_if(path, [&](const Waypoint& point) { return point.time >= took; });
  path.push_back(last);
}

HeadPoint head_at(std::span<const Waypoint> path, Milliseconds time) {
  const auto next = std::ranges::upper_bound(path, time, {}, &Waypoint::time);
  if (next == path.begin()) return path.front().at;
  if (next == path.end()) return path.back().at;
  const Waypoint& last = *(next - 1);
  const double share = hal::seconds(time - last.time) / hal::seconds(next->time - last.time);
  return {std::lerp(last.at.x_mm, next->at.x_mm, share), std::lerp(last.at.y_mm, next->at.y_mm, share)};
}

}  // namespace ttt::motion
