#pragma once

#include <optional>

#include "controller/checkup/bearings.hpp"
#include "controller/checkup/checkup.hpp"
#include "controller/checkup/rail.hpp"
#include "controller/turn.hpp"

namespace ttt::controller {

/// Finds out how a plotter is built, and corrects its own copy of the config as it goes.
class Survey {
 public:
  /// Where the robot is not as `config` says, the finding has the verdict `on_difference`.
  Survey(Checkup& checkup, const Hardware& hardware, Config config, Verdict on_difference)
      : checkup_(checkup), hardware_(hardware), config_(std::move(config)), on_difference_(on_difference) {}

  /// Each axis's switch, pegs and speed. Returns whether both axes can be driven.
  [[nodiscard]] bool measure_rails();
  /// The lamp, and the direction of each of the three motors.
  void find_directions();

  [[nodiscard]] const Config& config() const { return config_; }

 private:
  void note_pegs(hal::Motor axis, const Rail& rail);
  void note_speed(hal::Motor axis, const Rail& rail);
  void check_lamp();
  [[nodiscard]] std::optional<bool> ask_about_pliers();
  [[nodiscard]] std::optional<bool> ask_about_axis(hal::Motor axis);
  /// `wrong` is nothing if neither the robot nor the person could tell.
  void note_direction(hal::Motor motor, std::optional<bool> wrong);
  void note_difference(std::string check, std::string code, const std::string& cause, const std::string& setting);

  /// For the machine as it is now believed to be. Reset trolley_ when that changes.
  [[nodiscard]] motion::Trolley& trolley();

  Checkup& checkup_;
  Hardware hardware_;
  Config config_;
  Verdict on_difference_;
  std::optional<motion::Trolley> trolley_;
  bool lamp_seen_ = false;
};

}  // namespace ttt::controller
