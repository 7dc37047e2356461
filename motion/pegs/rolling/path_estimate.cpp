#include <algorithm>
#include <cmath>
#include <set>

#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {
namespace {

using hal::Milliseconds;
using Event = Waypoint::Event;

/// Returns one axis's part of a step, as if the other stood still.
std::vector<Waypoint> axis_path(const Machine& machine, const hal::Step& step, hal::Motor axis, Waypoint at) {
  const AxisConfig& config = machine.axes[axis];
  std::vector<Waypoint> path{at};
  const auto go = [&](double wanted_mm) {
    const double to_mm = std::clamp(wanted_mm, 0.0, config.length_mm());
    at.time += Milliseconds(std::lround(1000 * std::abs(to_mm - at.at.along(axis)) / config.speed_mm_per_s));
    at.at.along(axis) = to_mm;
    path.push_back(at);
  };
  if (step.kind == hal::Step::Kind::kTravel) {
    go(at.at.along(axis) + step.pegs[axis] * config.peg_pitch_mm);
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

std::vector<Waypoint> Machine::estimate_path(const hal::Leg& leg, Point from) const {
  std::vector<Waypoint> path{{.at = from}};
  for (const hal::Step& step : leg) {
    if (step.kind == hal::Step::Kind::kHome || step.kind == hal::Step::Kind::kTravel) {
      add_motion(path, *this, step);
      if (step.look) add_pause(path, lamp_ms, Event::kLook);
    } else {
      const Event event = step.kind == hal::Step::Kind::kOpen ? Event::kOpen : Event::kClose;
      add_pause(path, settle_ms + step.time_ms, step.kind == hal::Step::Kind::kWait ? Event::kNone : event);
    }
  }
  add_pause(path, settle_ms, Event::kNone);
  return path;
}

}  // namespace ttt::motion::pegs
