#pragma once

#include "vision/light/classify.hpp"

/// A piece on the platform lies nearer the sensor than its reference, so it reads at least as brightly.
namespace ttt::vision {

/// Returns whether the robot should try to fetch what lies on the platform. Where a piece and the bare platform were
/// measured to look alike, it should, and the look at the drop then tells.
[[nodiscard]] bool is_raised_robot_piece(const References& references, LightValue reading, const LightRules& rules);

/// Returns whether is_raised_robot_piece() can tell a robot's piece from the bare platform for certain.
[[nodiscard]] bool can_judge_platform(const References& references, const LightRules& rules);

/// Returns whether `value` is clearly brighter than anything that lies flat on the table.
[[nodiscard]] bool outshines_table(const References& references, double value, const LightRules& rules);

}  // namespace ttt::vision
