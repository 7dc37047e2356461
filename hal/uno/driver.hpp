#pragma once

#include "base/stop.hpp"
#include "hal/device.hpp"
#include "hal/uno/link.hpp"

namespace ttt::hal::uno {

/// Drives the plotter through an Arduino Uno.
class Driver : public Device {
 public:
  Driver(Transport& transport, Clock& clock, const StopFlag& stop);

  DeviceStatus connect() override;
  [[nodiscard]] LegReport drive(const Leg& leg) override;
  [[nodiscard]] MoveReport move(const Move& move) override;
  void stop() override;
  void play(Sound sound) override;
  [[nodiscard]] bool run_pressed() override;

 private:
  [[nodiscard]] double battery_volts();
  /// Polls for the report of the leg or move that has begun.
  template <typename Report>
  [[nodiscard]] Report await(std::uint8_t poll, Milliseconds deadline);

  Link link_;
  Clock& clock_;
  const StopFlag& stop_;
};

}  // namespace ttt::hal::uno
