#pragma once

#include <optional>

#include "motion/head/findings.hpp"
#include "motion/head/machine.hpp"

namespace ttt::motion::head {

/// Finds out what lights the table, and which way the pliers' motor runs, and corrects `machine`. Returns whether the
/// light sensor can see.
bool check_lamp_and_pliers(const Inspection& inspection, const Differences& differences, Machine& machine);

/// Reports on a motor's direction. `wrong` is nothing if neither the robot nor the person could tell, and `reversed` is
/// what the config says.
void note_direction(const Differences& differences, hal::Motor motor, std::optional<bool> wrong, bool reversed);

}  // namespace ttt::motion::head
