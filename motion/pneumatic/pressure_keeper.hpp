#pragma once

#include "motion/mechanism_config.hpp"

/// Pneumatic pliers go with any mechanism. A motor throws a valve and runs a pump, and the air slowly leaks away.
namespace ttt::motion::pneumatic {

/// Stands between a mechanism and its device, and pumps before any move that the grip might not outlast. A leg is never
/// held up, since the rolling gait grips and carries in one go. With other pliers, every call is just passed on.
class PressureKeeper final : public hal::Device {
 public:
  PressureKeeper(hal::Device& device, hal::Clock& clock, const std::optional<PneumaticPliers>& pliers)
      : device_(device), clock_(clock), pliers_(pliers) {}

  /// Returns whether pneumatic pliers were shut and not opened again, so that they will drop a piece by themselves.
  [[nodiscard]] bool left_shut() const { return shut_; }

  hal::DeviceStatus connect() override { return device_.connect(); }
  [[nodiscard]] hal::LegReport drive(const hal::Leg& leg) override;
  [[nodiscard]] hal::MoveReport move(const hal::Move& move) override;
  [[nodiscard]] hal::RotationReport rotate(const hal::Rotation& rotation) override;
  void stop() override { device_.stop(); }
  void play(hal::Sound sound) override { device_.play(sound); }
  [[nodiscard]] bool run_pressed() override { return device_.run_pressed(); }

 private:
  /// Pumps if that is due, and returns how that ended. The next move may only start after kDone.
  [[nodiscard]] hal::LegEnd prepare_for(const hal::Move& next);
  void note_end(const hal::Move& move, hal::LegEnd end);

  hal::Device& device_;
  hal::Clock& clock_;
  std::optional<PneumaticPliers> pliers_;
  bool shut_ = false;
  bool just_pumped_ = false;
  hal::Milliseconds pumped_at_{0};
};

}  // namespace ttt::motion::pneumatic
