#pragma once

#include <optional>

#include "app/rig.hpp"
#include "app/serve/plotter/reckoning.hpp"
#include "base/json_object.hpp"

namespace ttt::app::serve {

/// The rig's device, with an eye on whether it answers. Between turns it listens for the Run button, and keeps trying a
/// link that is down.
class Link : public hal::Device {
 public:
  Link(Rig& rig, const StopFlag& stop) : rig_(rig), stop_(stop) {}

  /// From now on `reckoning` follows each leg.
  void tell(Reckoning& reckoning) { reckoning_ = &reckoning; }
  /// Returns whether Run was pressed. It never throws.
  [[nodiscard]] bool attend();
  /// `up`, `device`, `battery_volts`, and the `code` and `message` of what is wrong.
  [[nodiscard]] JsonObject json() const;

  hal::DeviceStatus connect() override;
  [[nodiscard]] hal::LegReport drive(const hal::Leg& leg) override;
  void stop() override { device().stop(); }
  void play(hal::Sound sound) override;
  [[nodiscard]] bool run_pressed() override;

 private:
  [[nodiscard]] hal::Device& device() { return rig_.hardware().device; }
  template <typename Call>
  auto watched(Call call);

  Rig& rig_;
  const StopFlag& stop_;
  Reckoning* reckoning_ = nullptr;
  bool up_ = false;
  hal::DeviceStatus status_;
  std::optional<Error> trouble_;
  int calls_until_retry_ = 0;
};

}  // namespace ttt::app::serve
