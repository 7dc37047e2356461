#pragma once

#include <optional>
#include <vector>

#include "vision/camera/corners.hpp"
#include "vision/grid/lines.hpp"

namespace ttt::vision {

/// Four lines that cross as in a "#", with or without a frame round them.
struct Grid {
  Corners corners;
  LineKind kind;
  /// How clearly the weakest part of the "#" is drawn, as Line::clearness() measures it.
  double clearness = 0;
};

/// Finds what may be a board by its lines alone, at any size and angle. The clearest grid comes first, and no two of a
/// kind are in the same place.
[[nodiscard]] std::vector<Grid> find_grids(const cv::Mat3b& picture, const std::vector<LineKind>& kinds);
[[nodiscard]] inline std::vector<Grid> find_line_grids(const cv::Mat3b& picture) {
  return find_grids(picture, {LineKind::kDark, LineKind::kLight});
}

/// Tells whether a grid is plainly clearer than every grid that lies elsewhere. On bare squared paper none is.
[[nodiscard]] bool stands_out(const Grid& grid, const std::vector<Grid>& grids);

/// Returns the clearest grid of dark or light lines, if it stands out.
[[nodiscard]] std::optional<Grid> find_plain_grid(const cv::Mat3b& picture);

}  // namespace ttt::vision
