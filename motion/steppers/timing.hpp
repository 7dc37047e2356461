#pragma once

#include <functional>

#include "motion/head/findings.hpp"
#include "motion/steppers/machine.hpp"

/// These functions find pulses that lose no steps.
namespace ttt::motion::steppers {

/// Returns the machine with pulses and rests that are long enough for almost any ratchet.
[[nodiscard]] Machine with_sure_pulses(Machine machine);

/// This drives one axis with the pulses of a machine. It returns whether steps were lost, or nothing if it cannot tell.
using LossTest = std::function<std::optional<bool>(const Machine& trial)>;

/// Lengthens the axis's pulses and rests until they have some to spare, and records the check.
void fit_timing(const head::Differences& differences, Machine& machine, hal::Motor motor, const LossTest& loses_steps);

/// This test finds the edge of the robot's reference piece before and after a run, which needs the places to be right.
[[nodiscard]] std::optional<bool> sensor_shows_loss(const Inspection& inspection, const Machine& sure,
                                                    const Machine& trial, hal::Motor motor);

}  // namespace ttt::motion::steppers
