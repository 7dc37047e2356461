#pragma once

#include <optional>

#include "hal/device.hpp"
#include "hal/ev3/brick_status.hpp"
#include "hal/ev3/link.hpp"
#include "hal/ev3/sliced_run.hpp"

namespace ttt::hal::ev3 {

/// A LEGO EV3 with its stock firmware, driven by direct commands. Nothing is stored on the brick.
class Driver : public Device {
 public:
  Driver(Transport& transport, Clock& clock, const StopFlag& stop)
      : link_(transport, clock), clock_(clock), stop_(stop) {}

  DeviceStatus connect() override;
  [[nodiscard]] LegReport drive(const Leg& leg) override;
  [[nodiscard]] MoveReport move(const Move& move) override;
  [[nodiscard]] RotationReport rotate(const Rotation& rotation) override;
  void stop() override;
  void play(Sound sound) override;
  [[nodiscard]] bool run_pressed() override;

 private:
  /// Opens the port afresh and reads the brick's status, or throws a fault.
  void reconnect();
  /// Asks for the status on a port that has just been opened. Returns nothing if no answer comes.
  [[nodiscard]] std::optional<Reply> first_answer();
  void require_not_stopped() const;
  [[nodiscard]] const BrickStatus& brick();
  /// Returns nothing if the command was lost or rejected.
  [[nodiscard]] std::optional<Reply> ask(const Command& command);
  /// Sends a command that may be lost without harm. If it is lost, the link is mended and it is not sent again.
  std::optional<Reply> ask_or_reconnect(const Command& command);
  /// Runs a leg, a move or a rotation. Returns why it was cut short, or nothing if it ended by itself.
  [[nodiscard]] std::optional<LegEnd> carry_out(SlicedRun& run);
  /// Returns false if the run did not end by itself.
  [[nodiscard]] bool run_slices(SlicedRun& run);

  Link link_;
  Clock& clock_;
  const StopFlag& stop_;
  /// The last status that the brick gave, or nothing if the link has failed since.
  std::optional<BrickStatus> status_;
  unsigned runs_ = 0;
  /// The last look had the light sensor in this mode. connect() keeps it, because a change takes time.
  int light_mode_ = kAmbientMode;
};

}  // namespace ttt::hal::ev3
