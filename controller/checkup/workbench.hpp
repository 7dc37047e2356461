#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/checkup.hpp"
#include "controller/turn.hpp"

namespace ttt::controller {

/// Lets the checks of the light and the pliers use the robot with trial settings, and correct its config.
class Workbench {
 public:
  Workbench(Checkup& checkup, const Hardware& hardware, Config& config, Verdict on_difference)
      : checkup_(checkup), hardware_(hardware), config_(config), on_difference_(on_difference) {}

  [[nodiscard]] Checkup& checkup() const { return checkup_; }
  [[nodiscard]] const Hardware& hardware() const { return hardware_; }
  [[nodiscard]] Config& config() const { return config_; }
  [[nodiscard]] motion::HeadSettings head() const { return config_.mechanisms.chosen().head(); }
  /// Returns true for `ttt setup`, whose corrections are kept, and false for `ttt doctor`.
  [[nodiscard]] bool fitting() const { return on_difference_ == Verdict::kAdjusted; }

  /// Each value that is given replaces the config's.
  struct TrialSettings {
    std::optional<int> stroke_ms;
    std::optional<int> samples;
    std::optional<int> lamp_ms;
  };
  /// Makes mechanism() follow the config as it is now, except for `settings`. The head is parked first, since a new
  /// mechanism without end stops takes it to be at neutral.
  motion::Mechanism& use(const TrialSettings& settings);
  [[nodiscard]] motion::Mechanism& mechanism() const { return *mechanism_; }
  void park();

  /// Reads a place at rest, `count` times.
  [[nodiscard]] std::vector<hal::LightReading> looks_at(motion::Place place, int count);
  [[nodiscard]] double mean_at(motion::Place place, int count = 4);
  [[nodiscard]] vision::References read_references(int count);

  /// Records that the robot is not as the config said. `setting` is the TOML that puts that right.
  void note_difference(std::string check, const ErrorCode& code, const std::string& cause, const std::string& setting);

 private:
  Checkup& checkup_;
  const Hardware& hardware_;
  Config& config_;
  Verdict on_difference_;
  std::unique_ptr<motion::Mechanism> mechanism_;
  std::string config_in_use_;
};

[[nodiscard]] double mean_signal(const std::vector<hal::LightReading>& looks);

}  // namespace ttt::controller
