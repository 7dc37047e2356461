#pragma once

#include "base/stop.hpp"
#include "hal/core/runner.hpp"
#include "hal/device.hpp"
#include "sim/rotation_runner.hpp"
#include "sim/world.hpp"

namespace ttt::sim {

/// The built-in simulated device: the shared runner wired to the plant, behind a link that has a delay and no
/// protocol.
class DirectDevice : public hal::Device {
 public:
  DirectDevice(World& world, const StopFlag& stop);

  hal::DeviceStatus connect() override;
  [[nodiscard]] hal::LegReport drive(const hal::Leg& leg) override;
  [[nodiscard]] hal::MoveReport move(const hal::Move& move) override;
  [[nodiscard]] hal::RotationReport rotate(const hal::Rotation& rotation) override;
  void stop() override;
  void play(hal::Sound sound) override;
  [[nodiscard]] bool run_pressed() override;

  /// While the link is cut, every call fails and a running leg or move goes on alone.
  void set_cut(bool cut) { cut_ = cut; }
  void restart() { abort(hal::LegEnd::kInterrupted); }
  void press_run() { run_pressed_ = run_pressed_ || !busy(); }

 private:
  void tick();
  void cross_link();
  void wait_for_end();
  void abort(hal::LegEnd why);
  [[nodiscard]] bool busy() const { return runner_.busy() || rotations_.busy(); }
  [[nodiscard]] RotationRunner::Counts counts() const;

  World& world_;
  const StopFlag& stop_;
  hal::Runner runner_;
  RotationRunner rotations_;
  bool cut_ = false;
  bool run_pressed_ = false;
};

}  // namespace ttt::sim
