#pragma once

#include "motion/mechanism_config.hpp"

namespace ttt::controller {

/// This is what a scanner must know of how the robot is built. MechanismConfig describes each field.
struct SensorBuild {
  bool has_own_light = false;
  bool reads_in_passing = true;
  bool feels_its_place = true;
  bool homes_itself = false;
  bool feels_its_home = true;
  bool reads_twice = false;
  bool feels_a_slip = true;

  [[nodiscard]] static SensorBuild of(const motion::MechanismConfig& config) {
    return {config.has_own_light(),  config.reads_in_passing(), config.feels_its_place(), config.homes_itself(),
            config.feels_its_home(), config.reads_twice(),      config.feels_a_slip()};
  }
};

}  // namespace ttt::controller
