#pragma once

#include <optional>

#include "base/error.hpp"
#include "vision/camera/calibration.hpp"
#include "vision/reading.hpp"

namespace ttt::vision {

/// What the reader made of a picture.
struct Sight {
  BoardReading reading;
  /// The corners that the caller gave, or else those that the reader found.
  Corners corners;
  /// For each cell that was not read, this says why, in words that can follow "cell 3".
  std::array<std::string, 9> doubts;
  /// For each cell, the outline in the picture of the thing that was classified there, if any.
  std::array<std::vector<Point>, 9> outlines;
  /// For each cell, how far its piece may be from the middle of the cell, in cells. It is 0 for a drawn mark.
  std::array<double, 9> off_centre{};
  /// How the cells, which are numbered as the robot numbers them, lie between the corners.
  Orientation orientation;

  /// Returns the sight with its cells numbered as the robot numbers them, if they are still numbered as seen.
  [[nodiscard]] Sight renumbered(const Orientation& shown) const;

  /// Makes the refusal `unreadable`, which names the cells that were not read and says why. At least one cell must be
  /// unread.
  [[nodiscard]] Error unreadable() const;
};

/// Finds the board by its markers if the calibration saw any, or else by its edges, turned by up to 45°. `last` is
/// where to look first. Throws the refusal `board_not_found`.
[[nodiscard]] Corners find_board(const Calibration& calibration, const hal::Image& image,
                                 const std::optional<Corners>& last = std::nullopt);

/// Reads the nine cells. Without `corners` it looks for the board, by its lines too, and throws the refusal
/// `board_not_found`.
[[nodiscard]] Sight read_board(const Calibration& calibration, const hal::Image& image,
                               const std::optional<Corners>& corners);

/// Returns the picture with the grid, each thing that was classified, and each cell's reading and confidence drawn on
/// it.
[[nodiscard]] hal::Image annotate(const hal::Image& image, const Sight& sight);

}  // namespace ttt::vision
