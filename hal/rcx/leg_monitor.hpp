#pragma once

#include <optional>
#include <vector>

#include "base/stop.hpp"
#include "hal/rcx/layout.hpp"
#include "hal/rcx/link.hpp"

namespace ttt::hal::rcx {

/// Starts one leg on the brick and follows it to its end. The link would be idle while the head moves, so the deadline
/// and all steps but the first are sent then, and the readings and the peg times fetched.
class LegMonitor {
 public:
  /// `loop_ms` is the brick's pace.
  LegMonitor(Link& link, Clock& clock, const StopFlag& stop, const Leg& leg, double loop_ms);

  /// After kStopped and kInterrupted, and after a kDeadline that the brick missed, the caller has to halt the brick.
  [[nodiscard]] LegReport run();

 private:
  /// Returns the brick's status, or nothing if the leg ended without one.
  [[nodiscard]] std::optional<int> follow();
  /// Returns whether the host has to know when the brick begins a step, for a result or to use its slot again.
  [[nodiscard]] bool must_collect();
  /// Returns whether the brick has begun the next step.
  bool collect();
  /// Asks for the times of the next axis to arrive, and returns whether they show that it has moved on.
  bool collect_times();
  /// Fetches what the usual status would have said, and the times.
  void read_axis(Motor axis);

  Link& link_;
  Clock& clock_;
  const StopFlag& stop_;
  const Leg& leg_;
  double unit_ms_;  // The brick's peg times have this unit.
  std::vector<int> packed_steps_;
  std::vector<Motor> times_to_collect_;
  std::size_t sent_ = 0;
  std::size_t collected_ = 0;
  std::optional<int> last_time_;
  LegReport report_;
};

}  // namespace ttt::hal::rcx
