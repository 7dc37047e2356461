#pragma once

#include <map>

#include "hal/camera.hpp"
#include "vision/camera/corners.hpp"

/// Markers 0 to 3 of ArUco's dictionary 4X4_50. OpenCV's own module for them comes only with all its contributed
/// modules, which is much to install on a Raspberry Pi for four squares.
namespace ttt::vision {

constexpr int kMarkerCount = 4;

/// The corners of each marker, clockwise from its own top left, by its number.
using Markers = std::map<int, Corners>;

/// A marker that is seen twice is left out.
[[nodiscard]] Markers find_markers(const hal::Image& image);

/// One marker with a white rim, eight squares of `square_px` wide.
[[nodiscard]] hal::Image draw_marker(int number, int square_px);

/// A page with all four, to print and cut out.
[[nodiscard]] hal::Image marker_sheet();

}  // namespace ttt::vision
