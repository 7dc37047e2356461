#pragma once

#include "hal/clock.hpp"
#include "hal/device.hpp"

namespace ttt::controller {

/// Passes every call on, and ends a turn with the fault `out_of_time` before it has lasted for five minutes.
class TimeLimitedDevice final : public hal::Device {
 public:
  /// This leaves time for a noisy link to carry the last call, the stop and the closing sound.
  static constexpr hal::Milliseconds kLatestEnd{275'000};

  TimeLimitedDevice(hal::Device& device, hal::Clock& clock) : device_(device), clock_(clock) {}

  /// Says when the turn began, leaving out any time for which the strategy has thought.
  void count_from(hal::Milliseconds start) { start_ = start; }

  /// Returns how much of the turn's time was left when the last move began.
  [[nodiscard]] hal::Milliseconds time_left() const { return left_; }

  hal::DeviceStatus connect() override { return device_.connect(); }
  [[nodiscard]] hal::LegReport drive(const hal::Leg& leg) override;
  [[nodiscard]] hal::MoveReport move(const hal::Move& move) override;
  [[nodiscard]] hal::RotationReport rotate(const hal::Rotation& rotation) override;
  void stop() override { device_.stop(); }
  void play(hal::Sound sound) override { device_.play(sound); }
  [[nodiscard]] bool run_pressed() override { return device_.run_pressed(); }

 private:
  void require_time_for(hal::Milliseconds deadline);

  hal::Device& device_;
  hal::Clock& clock_;
  hal::Milliseconds start_{0};
  hal::Milliseconds left_ = kLatestEnd;
};

}  // namespace ttt::controller
