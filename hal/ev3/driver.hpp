#pragma once

#include <optional>

#include "hal/device.hpp"
#include "hal/ev3/leg_run.hpp"
#include "hal/ev3/link.hpp"
#include "hal/ev3/roll_call.hpp"

namespace ttt::hal::ev3 {

/// A LEGO EV3 with its stock firmware, driven by direct commands. Nothing is stored on the brick.
class Driver : public Device {
 public:
  Driver(Transport& transport, Clock& clock, const StopFlag& stop) : link_(transport, clock), stop_(stop) {}

  DeviceStatus connect() override;
  [[nodiscard]] LegReport drive(const Leg& leg) override;
  void stop() override;
  void play(Sound sound) override;
  [[nodiscard]] bool run_pressed() override;

 private:
  /// Opens the port afresh and calls the roll, or throws a fault.
  void reconnect();
  /// The reply to a roll call on a port that has just been opened.
  [[nodiscard]] std::optional<Reply> first_answer();
  /// Nothing if the command was lost or rejected.
  [[nodiscard]] std::optional<Reply> ask(const Command& command);
  /// For a command that may be lost without harm: if it is, the link is mended and it is not sent again.
  std::optional<Reply> ask_or_reconnect(const Command& command);
  /// Returns false if the leg did not end by itself.
  [[nodiscard]] bool follow(LegRun& run);

  Link link_;
  const StopFlag& stop_;
  /// The last one, if the link has been sound since.
  std::optional<RollCall> roll_call_;
  unsigned legs_ = 0;
};

}  // namespace ttt::hal::ev3
