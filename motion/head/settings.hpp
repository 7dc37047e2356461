#pragma once

#include "motion/head/machine.hpp"

/// These add the keys that mechanisms share to a list of settings, in the order of the file.
namespace ttt::motion::head {

constexpr double kLongestRailMm = 12'500;

void add_pliers_settings(std::vector<Setting>& all, Machine& machine);
void add_layout_settings(std::vector<Setting>& all, Machine& machine);
void add_light_settings(std::vector<Setting>& all, Machine& machine);

}  // namespace ttt::motion::head
