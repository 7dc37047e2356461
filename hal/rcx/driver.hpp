#pragma once

#include <map>

#include "hal/device.hpp"
#include "hal/rcx/installer.hpp"

namespace ttt::hal::rcx {

/// Drives a LEGO RCX with LEGO's firmware 1.0 or 2.0, behind a serial or USB infrared tower.
class Driver : public Device {
 public:
  Driver(Transport& transport, Clock& clock, const StopFlag& stop)
      : clock_(clock), stop_(stop), link_(transport, clock), installer_(link_, clock, stop) {}

  DeviceStatus connect() override;
  [[nodiscard]] LegReport drive(const Leg& leg) override;
  [[nodiscard]] MoveReport move(const Move& move) override;
  void stop() override;
  void play(Sound sound) override;
  [[nodiscard]] bool run_pressed() override;

 private:
  /// Returns whether the brick is sure to be idle, with the same firmware and our program selected.
  [[nodiscard]] bool is_as_left();
  [[nodiscard]] std::string require_firmware();
  double require_battery();
  void take_control();
  /// Sets a variable that is kept from one leg or move to the next, unless it is known to have that value.
  void update(Variable variable, int value);
  /// Returns whether the identify task, which overwrites variables, has run since the last call.
  [[nodiscard]] bool identified_anew();

  Clock& clock_;
  const StopFlag& stop_;
  Link link_;
  Installer installer_;
  std::string firmware_;
  bool left_idle_ = false;  // Every leg and move since the last connect() has ended well.
  std::map<Variable, int> known_values_;
  int identify_runs_ = 0;       // This was the installer's count when known_values_ was last cleared.
  std::optional<int> presses_;  // This is the count last seen, and is empty before connect().
  int run_polls_ = 0;
};

}  // namespace ttt::hal::rcx
