#pragma once

#include <utility>

#include "motion/head/machine.hpp"

namespace ttt::motion::head {

/// Steps the sensor across the far edge of the robot's reference piece and back, and returns how much more backlash
/// that carriage has than `machine` allows for. If the sensor cannot tell, it records that the check was skipped.
[[nodiscard]] std::optional<double> unknown_backlash_mm(const Inspection& inspection, const Machine& machine,
                                                        hal::Motor motor);

/// Measures the backlash of a rail with the light sensor, and records the check. `backlash_mm` is that rail's figure in
/// `machine`. Places that were `taught` just now, each on the way out, are shifted to suit the new figure.
void fit_backlash(const Inspection& inspection, Machine& machine, hal::Motor motor, double& backlash_mm, bool taught);

/// Teaches the places of a mechanism on rails, each on the way out, and then fits the backlash of both rails.
template <typename RailMachine>
void learn_places_and_backlash(const Inspection& inspection, RailMachine& machine) {
  RailMachine taught = machine;
  taught.arrives_outwards = true;
  taught.motion::head::Machine::learn_places(inspection);
  // Places that nobody has measured owe nothing to the backlash.
  const bool measured = std::exchange(machine.layout_mm, taught.layout_mm) != taught.layout_mm;
  for (const hal::Motor motor : hal::kAxes)
    fit_backlash(inspection, machine, motor, machine.axes[motor].backlash_mm, measured);
}

}  // namespace ttt::motion::head
