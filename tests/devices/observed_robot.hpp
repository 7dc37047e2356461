#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/emulations.hpp"
#include "sim/simulated_robot.hpp"

namespace ttt::test {

/// Names the built-in device and every emulated one that has the ability.
inline std::vector<std::string> device_names(hal::Ability ability = hal::kCountPegs) {
  std::vector<std::string> names{"sim"};
  for (const sim::Emulation& emulation : sim::emulations()) {
    if (emulation.device.can(ability)) names.emplace_back(emulation.name);
  }
  return names;
}

inline std::string test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace(name, '-', '_');
  std::ranges::replace(name, '.', '_');
  return name;
}

/// Times a simulated robot's motors, and lets a test step in while they run.
class ObservedRobot {
 public:
  ObservedRobot(const sim::PlantSpec& spec, const std::string& device, Seed seed) : table(spec, device, seed, stop) {
    table.world().every_tick([this] { watch(); });
  }

  [[nodiscard]] int now_ms() { return static_cast<int>(table.world().now().count()); }
  void wait(int time_ms) { table.world().sleep(hal::Milliseconds(time_ms)); }

  /// Starts the timing afresh. `action`, if any, is done once, `after_ms` after a motor next starts.
  void once_moving(int after_ms = 0, std::function<void()> action = {}) {
    first_powered_ms.reset();
    after_ms_ = after_ms;
    action_ = std::move(action);
  }
  /// Returns the time from the first motor's start until the last one stopped, or until now.
  [[nodiscard]] int powered_for_ms() const { return first_powered_ms ? last_powered_ms - *first_powered_ms : 0; }

  StopFlag stop;
  sim::SimulatedRobot table;
  std::optional<int> first_powered_ms;
  int last_powered_ms = 0;

 private:
  void watch() {
    if (!table.plant().motors_stopped()) {
      last_powered_ms = now_ms();
      if (!first_powered_ms) first_powered_ms = now_ms();
    }
    if (action_ && first_powered_ms && now_ms() >= *first_powered_ms + after_ms_) std::exchange(action_, nullptr)();
  }

  int after_ms_ = 0;
  std::function<void()> action_;
};

}  // namespace ttt::test
