#pragma once

#include "vision/camera/reader.hpp"

/// These functions read the LEGO rig, where the platform and the reference pieces are in view as well as the board.
namespace ttt::vision {

/// Places beside the board, in cells from its top left corner.
struct Fixtures {
  Point robot_reference;
  Point visitor_reference;
  Point platform;
};

struct TableSight {
  Sight board;
  /// Whether a robot's piece lies on the platform. It is empty if the platform is out of view.
  std::optional<bool> platform_supplied;
  /// Whether both reference pieces were recognised in their places.
  bool references_seen = false;
};

/// Reads the board as read_board() does, but first learns afresh from the reference pieces, if they are in view.
/// Throws the refusal `bad_references` if they are exchanged, or were there in the calibration and have vanished.
[[nodiscard]] TableSight read_table(const Calibration& calibration, const hal::Image& image, const Corners& corners,
                                    const Fixtures& fixtures);

/// Returns whether a robot's piece is over the middle of a cell, whatever holds it there.
[[nodiscard]] bool shows_piece_over(const Calibration& calibration, const hal::Image& image, const Corners& corners,
                                    game::Cell cell);

/// Where the calibration saw the board, for a picture of this size.
[[nodiscard]] Corners usual_corners(const Calibration& calibration, const hal::Image& image);

/// Whether nothing moved on the board between two frames. Flicker does not count, nor do people beyond the board.
[[nodiscard]] bool is_still(const hal::Image& before, const hal::Image& after, const Corners& corners);

}  // namespace ttt::vision
