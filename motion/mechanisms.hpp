#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "motion/encoders/machine.hpp"
#include "motion/mechanism_config.hpp"
#include "motion/pegs/machine.hpp"
#include "motion/polar/machine.hpp"
#include "motion/steppers/machine.hpp"

namespace ttt::motion {

/// The list of mechanisms, one to a line. The first is the default.
using MechanismList = std::tuple<  //
    pegs::Machine,                 //
    encoders::Machine,             //
    polar::Machine,                //
    steppers::Machine              //
    >;

/// The config of every kind of mechanism, and which of them the robot has.
class Mechanisms {
 public:
  /// The name() of the mechanism that the robot has.
  std::string chosen_name{std::get<0>(MechanismList()).name()};

  /// Returns the config of the mechanism that the robot has, or throws `unknown_mechanism`.
  [[nodiscard]] const MechanismConfig& chosen() const;
  [[nodiscard]] MechanismConfig& chosen();
  [[nodiscard]] std::vector<std::string> names() const;
  /// Returns the names of the mechanisms that have this key.
  [[nodiscard]] std::vector<std::string> owners_of(const std::string& key);
  /// Returns the keys of all the mechanisms, among which a name may be repeated.
  [[nodiscard]] std::vector<Setting> all_settings();

  template <typename Kind>
  [[nodiscard]] Kind& get() {
    return std::get<Kind>(configs_);
  }
  template <typename Kind>
  [[nodiscard]] const Kind& get() const {
    return std::get<Kind>(configs_);
  }

  /// Calls `visitor` with the chosen config as its own type, so that a visitor which forgets a kind does not compile.
  void visit_chosen(const auto& visitor) const {
    const MechanismConfig* const wanted = &chosen();
    std::apply([&](const auto&... config) { ((&config == wanted ? visitor(config) : void()), ...); }, configs_);
  }

 private:
  MechanismList configs_;
};

}  // namespace ttt::motion
