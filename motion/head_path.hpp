#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "hal/clock.hpp"
#include "motion/geometry.hpp"

/// These types describe the grip point's path over time, for drawing. A device reports only when it has finished
/// moving, so a path is an estimate, which MechanismConfig::estimate_path() makes.
namespace ttt::motion {

/// The head moves steadily from one waypoint to the next.
struct Waypoint {
  enum class Event { kNone, kLook, kOpen, kClose };

  /// The time since the path began.
  hal::Milliseconds time{0};
  Point at;
  Event event = Event::kNone;
};

/// Returns "look", "open" or "close", or an empty text for kNone.
[[nodiscard]] std::string_view name(Waypoint::Event event);

/// Fits a path to the time that the move really took. A finished move is stretched evenly; any other is cut off.
void fit_path(std::vector<Waypoint>& path, hal::Milliseconds took, bool finished);

/// Returns where the head is at any time, even before or after the path. `path` must not be empty.
[[nodiscard]] Point head_at(std::span<const Waypoint> path, hal::Milliseconds time);

}  // namespace ttt::motion
