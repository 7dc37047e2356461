#pragma once

#include "base/stop.hpp"
#include "hal/core/runner.hpp"
#include "hal/device.hpp"
#include "sim/rotation_runner.hpp"
#include "sim/world.hpp"

namespace ttt::sim {

/// The built-in simulated device: the shared runner wired to the plant, behind a link that has a delay and no
/// protocol.
class DirectDevice : public hal::Device, private Actor {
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
  [[nodiscard]] int ms_to_next_act() override;
  void act(int passed_ms) override;
  void cross_link();
  void wait_for_end();
  void abort(hal::LegEnd why);
  [[nodiscard]] bool busy() const { return runner_.busy() || rotations_.busy(); }
  [[nodiscard]] RotationRunner::Counts counts() const;

  World& world_;
  const StopFlag& stop_;
  hal::Runner runner_;
  RotationRunner rotations_;
  hal::Inputs steady_inputs_{};  // The switches stay like this during the milliseconds that are skipped.
  bool outputs_stale_ = true;    // The runner has changed since the motors were last set.
  bool cut_ = false;
  bool run_pressed_ = false;
};

}  // namespace ttt::sim
