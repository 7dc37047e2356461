#pragma once

#include <vector>

#include "vision/camera/live.hpp"

/// A grid looks the same in a mirror and after a quarter turn. The reference pieces beside it do not, and so they tie
/// the camera's idea of the board to the robot's.
namespace ttt::vision {

/// Returns where the robot's fixtures appear in a picture of this orientation.
[[nodiscard]] Fixtures as_seen(const Fixtures& fixtures, const Orientation& orientation);

/// Lists the orientations in which both reference pieces lie in their places.
[[nodiscard]] std::vector<Orientation> orientations_by_references(const Calibration& calibration,
                                                                  const hal::Image& image, const Corners& corners,
                                                                  const Fixtures& fixtures);

/// Reads the table as read_table() does, with the cells numbered as the robot numbers them. Throws the refusal
/// `camera_turned` if the reference pieces show that the picture is not the way round that the calibration says.
[[nodiscard]] TableSight read_robots_table(const Calibration& calibration, const hal::Image& image,
                                           const Corners& corners, const Fixtures& fixtures);

/// Throws `camera_turned` likewise for a photograph. That may be of any table, with spare pieces lying about, so the
/// platform must bear the references out.
void require_way_round(const Calibration& calibration, const hal::Image& image, const Corners& corners,
                       const Fixtures& fixtures);

}  // namespace ttt::vision
