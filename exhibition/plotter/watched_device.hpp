#pragma once

#include <optional>

#include "base/json_object.hpp"
#include "exhibition/plotter/pose_estimator.hpp"
#include "rig/rig.hpp"

namespace ttt::exhibition {

/// Wraps the rig's device and keeps track of whether it answers. Between turns it listens for the Run button, and keeps
/// trying a link that is down.
class WatchedDevice : public hal::Device {
 public:
  WatchedDevice(rig::Rig& rig, const StopFlag& stop) : rig_(rig), stop_(stop) {}

  /// From now on `estimator` follows each leg and move.
  void set_estimator(PoseEstimator& estimator) { estimator_ = &estimator; }
  /// Returns whether Run was pressed. It never throws.
  [[nodiscard]] bool poll();
  /// Connects afresh after a turn that ended with `sound`, which reads the battery and forgets any press of the button
  /// during the turn. It never throws.
  void check_after_turn(std::optional<hal::Sound> sound);
  /// Tries a link that is down at once. It never throws.
  void retry();
  [[nodiscard]] bool up() const { return up_; }
  /// Returns the fields `up`, `device` and `battery_volts`, and the `code` and `message` of what is wrong.
  [[nodiscard]] JsonObject json() const;
  /// Returns why the device does not answer, or will not work.
  [[nodiscard]] const std::optional<Error>& trouble() const { return trouble_; }

  hal::DeviceStatus connect() override;
  [[nodiscard]] hal::LegReport drive(const hal::Leg& leg) override;
  [[nodiscard]] hal::MoveReport move(const hal::Move& move) override;
  [[nodiscard]] hal::RotationReport rotate(const hal::Rotation& rotation) override;
  void stop() override { device().stop(); }
  void play(hal::Sound sound) override;
  [[nodiscard]] bool run_pressed() override;

 private:
  [[nodiscard]] hal::Device& device() { return rig_.hardware().device; }
  void connect_quietly();
  template <typename Call>
  auto watched(Call call);

  rig::Rig& rig_;
  const StopFlag& stop_;
  PoseEstimator* estimator_ = nullptr;
  bool up_ = false;
  hal::DeviceStatus status_;
  std::optional<Error> trouble_;
  int calls_until_connect_ = 0;
};

}  // namespace ttt::exhibition
