#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/stop.hpp"
#include "controller/config/config.hpp"
#include "sim/spec.hpp"

namespace ttt::evaluation {

/// How long one robot's turn lasts on each device and with each sensor, so that faults can strike at any moment of it.
/// Threads may share it.
class TurnLengths {
 public:
  /// The first call for a device and a sensor times a turn. Without a `plant`, the robot is as `config` says.
  [[nodiscard]] hal::Milliseconds of(const controller::Config& config, const std::optional<sim::PlantSpec>& plant,
                                     const StopFlag& stop);

 private:
  std::mutex guard_;
  std::map<std::string, hal::Milliseconds> known_;
};

}  // namespace ttt::evaluation
