#pragma once

#include "motion/head/bearings.hpp"
#include "motion/head/lamp.hpp"
#include "motion/topics.hpp"

namespace ttt::motion::head {

/// Checks the lamp and the pliers of a plotter that homes at its end stops. Each axis for which `turned` has no answer
/// yet gets one from the light sensor or else from the builder, and is turned round in `machine` if it was wrong.
/// Returns whether the light sensor works.
template <typename Plotter>
bool find_directions(const Inspection& inspection, const Differences& differences, Plotter& machine, Bearings& turned) {
  const auto go = [&](Point to) {
    machine.make_driver(inspection.device, inspection.clock, Procedure::kQuick)->go(to);
  };
  const auto turn_round = [&](hal::Motor motor, std::optional<bool> wrong) {
    if (turned[motor] || !wrong) return;
    turned[motor] = wrong;
    machine.axes[motor].reversed = machine.axes[motor].reversed != *wrong;
  };
  // A piece that is still held belongs on the platform, but setup does not know yet where that is.
  go(machine.point(differences.adjusts() ? kNeutral : kPlatform));
  const bool sees = check_lamp_and_pliers(inspection, differences, machine);
  if (sees && (!turned[hal::kX] || !turned[hal::kY])) {
    const Bearings seen = find_bearings(inspection, [&](Mirror mirror) {
      auto mirrored = std::make_unique<Plotter>(machine);
      for (const hal::Motor motor : hal::kAxes)
        mirrored->axes[motor].reversed = machine.axes[motor].reversed != mirror[motor];
      return mirrored;
    });
    for (const hal::Motor motor : hal::kAxes) turn_round(motor, seen[motor]);
  }
  for (const hal::Motor motor : hal::kAxes) {
    if (turned[motor]) continue;
    go(machine.grip_for({}));
    const std::optional<bool> at_home = inspection.checkup.person().yes_or_no(
        machine.ask_if_home(motor), motor == hal::kX ? topics::kXAtHome : topics::kYAtHome);
    if (at_home) turn_round(motor, !*at_home);
  }
  return sees;
}

}  // namespace ttt::motion::head
