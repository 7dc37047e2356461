#pragma once

#include <chrono>

namespace ttt::hal {

using Milliseconds = std::chrono::milliseconds;

/// The robot's time. Nothing above `hal` asks the system for it, so a simulated turn runs as fast as it can.
class Clock {
 public:
  virtual ~Clock() = default;
  /// Returns the time since some moment before the turn. It never goes back.
  [[nodiscard]] virtual Milliseconds now() = 0;
  virtual void sleep(Milliseconds time) = 0;
};

class RealClock : public Clock {
 public:
  [[nodiscard]] Milliseconds now() override;
  void sleep(Milliseconds time) override;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

[[nodiscard]] inline double seconds(Milliseconds time) { return static_cast<double>(time.count()) / 1000; }

}  // namespace ttt::hal
