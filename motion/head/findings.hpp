#pragma once

#include <string>

#include "base/checkup.hpp"
#include "hal/core/leg.hpp"

namespace ttt::motion::head {

/// Reports where the robot is not as its config says, which is a fault to the doctor and an adjustment to setup.
class Differences {
 public:
  Differences(Checkup& checkup, Verdict verdict) : checkup_(checkup), verdict_(verdict) {}

  /// `setting` is what the config should say, as in "x_axis.pegs = 11".
  void note(std::string check, const ErrorCode& code, const std::string& cause, const std::string& setting) const {
    const std::string sequel = adjusts() ? " Now " + setting + "." : " Run `ttt setup`, or set " + setting + ".";
    checkup_.record({std::move(check), verdict_, code, cause + sequel});
  }

  [[nodiscard]] bool adjusts() const { return verdict_ == Verdict::kAdjusted; }
  [[nodiscard]] Checkup& checkup() const { return checkup_; }

 private:
  Checkup& checkup_;
  Verdict verdict_;
};

/// Returns "x_axis" or "y_axis".
[[nodiscard]] inline std::string section_of(hal::Motor axis) { return axis == hal::kX ? "x_axis" : "y_axis"; }

/// Returns the name of a motor's check, as in "x_speed".
[[nodiscard]] inline std::string check_of(hal::Motor motor, const std::string& what) {
  return (motor == hal::kPliers ? "pliers_" : motor == hal::kX ? "x_" : "y_") + what;
}

}  // namespace ttt::motion::head
