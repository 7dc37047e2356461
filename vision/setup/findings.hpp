#pragma once

#include <string>
#include <vector>

#include "vision/setup/setup.hpp"

/// These functions show a person what a new calibration makes of the table, and judge whether a turn would work.
namespace ttt::vision {

/// A cell or a fixture, where the calibration takes it to be.
struct Finding {
  /// This is the number of a cell, or "platform", "robot_reference" or "visitor_reference".
  std::string name;
  Corners outline;
  /// This is 'X', 'O', '.', or '?' for what was not recognised or is out of view.
  char holds = '?';
};

/// Reads the leading photograph of a setup. The fixtures count only if its references were seen, since it may show any
/// table.
[[nodiscard]] TableSight sight_of_setup(const Setup& setup, const hal::Image& image, const Fixtures& fixtures);

/// Throws `bad_corners` if `sight` lacks the references or the platform's piece only because of the corners that were
/// given. A photograph need show neither, so the test is whether they are seen where the board itself is found.
void require_sound_corners(const SetupPhoto& photo, const TableSight& sight, const Fixtures& fixtures);

/// Lists the nine cells in the robot's order, and then the fixtures. `sight` is from read_robots_table().
[[nodiscard]] std::vector<Finding> findings_of(const TableSight& sight, const Fixtures& fixtures);

/// Returns the picture with the cells, and with those fixtures that were recognised, drawn on it.
[[nodiscard]] hal::Image annotate_table(const hal::Image& image, const TableSight& sight, const Fixtures& fixtures);

/// Throws a refusal unless a turn that saw this would play: `unreadable`, `off_centre` or
/// `platform_unseen`. `laid_out` is the board as the calibration learned it, in the robot's order.
void require_playable(const TableSight& sight, const game::Board& laid_out);

}  // namespace ttt::vision
