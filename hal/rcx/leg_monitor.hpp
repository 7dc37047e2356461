#pragma once

#include <optional>
#include <vector>

#include "base/stop.hpp"
#include "hal/rcx/layout.hpp"
#include "hal/rcx/link.hpp"

namespace ttt::hal::rcx {

/// Starts one leg on the brick and follows it to its end. The link would be idle while the head moves, so all steps
/// but the first are sent then, and the readings fetched.
class LegMonitor {
 public:
  LegMonitor(Link& link, Clock& clock, const StopFlag& stop, const Leg& leg);

  /// After kStopped and kInterrupted, and after a kDeadline that the brick missed, the caller has to halt the brick.
  [[nodiscard]] LegReport run(double loop_ms);

 private:
  /// Returns the brick's status, or nothing if the leg ended without one.
  [[nodiscard]] std::optional<int> follow();
  void send_step();
  /// Returns whether the host has to know when the brick takes a step, for a result or to use its slot again.
  [[nodiscard]] bool must_collect();
  /// Returns whether the brick has taken the next step.
  bool collect();
  void fetch_times(double unit_ms);

  Link& link_;
  Clock& clock_;
  const StopFlag& stop_;
  const Leg& leg_;
  std::vector<int> packed_steps_;
  std::size_t sent_ = 0;
  std::size_t collected_ = 0;
  LegReport report_;
};

}  // namespace ttt::hal::rcx
