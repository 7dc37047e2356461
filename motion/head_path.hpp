#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "hal/clock.hpp"
#include "motion/machine.hpp"

/// Where the head is during a leg, for drawing. A device reports only when a leg is over, so this is an estimate from
/// the steps and the machine's speeds.
namespace ttt::motion {

/// The grip point, from the home end stops.
struct HeadPoint {
  double x_mm = 0;
  double y_mm = 0;
};

[[nodiscard]] HeadPoint point_of(const Machine& machine, Station station);

/// The head moves steadily from one waypoint to the next.
struct Waypoint {
  enum class Event { kNone, kLook, kOpen, kClose };

  /// From the start of the leg.
  hal::Milliseconds time{0};
  HeadPoint at;
  Event event = Event::kNone;
};

/// "look", "open" or "close"; empty for kNone.
[[nodiscard]] std::string_view name(Waypoint::Event event);

/// The first waypoint is `from`, at time 0. A head that is yet to be homed may be taken to be at neutral.
[[nodiscard]] std::vector<Waypoint> leg_path(const Machine& machine, const hal::Leg& leg, HeadPoint from);

/// Fits a path to the time that its leg took. A finished leg is stretched evenly; any other is cut off.
void fit_path(std::vector<Waypoint>& path, hal::Milliseconds took, bool finished);

/// The head at any time, before and after the path included. `path` must not be empty.
[[nodiscard]] HeadPoint head_at(std::span<const Waypoint> path, hal::Milliseconds time);

}  // namespace ttt::motion
