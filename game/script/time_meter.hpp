#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

namespace ttt::game {

/// Measures the time for which a process's descendants are themselves to blame: the CPU time that they use, and the
/// time in which all of them sleep. The time that they spend waiting for a busy processor is left out.
class TimeMeter {
 public:
  using Clock = std::chrono::steady_clock;
  /// The meter looks at the processes this often, and first after this long, so that a quick move costs nothing.
  static constexpr std::chrono::milliseconds kInterval{10};

  explicit TimeMeter(pid_t ancestor) : ancestor_(ancestor) {}

  /// Returns the time used so far. It must be called about once in each kInterval.
  [[nodiscard]] Clock::duration used();

 private:
  pid_t ancestor_;
  Clock::time_point looked_ = Clock::now();
  std::optional<Clock::duration> cpu_;
  Clock::duration used_{};
};

}  // namespace ttt::game
