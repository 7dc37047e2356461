#pragma once

#include <map>

#include "hal/camera.hpp"
#include "vision/camera/corners.hpp"

/// The markers are numbers 0 to 3 of ArUco's dictionary 4X4_50. They are found here, because OpenCV's own module for
/// them comes only with all its contributed modules, which is much to install on a Raspberry Pi for four squares.
namespace ttt::vision {

constexpr int kMarkerCount = 4;

/// The corners of each marker, clockwise from its own top left, by its number.
using Markers = std::map<int, Corners>;

/// A marker that is seen twice is left out.
[[nodiscard]] Markers find_markers(const hal::Image& image);

/// Draws one marker with a white rim. It is eight squares wide, each of `square_px` pixels.
[[nodiscard]] hal::Image draw_marker(int number, int square_px);

/// Draws a page with all four markers, to print and cut out.
[[nodiscard]] hal::Image marker_sheet();

}  // namespace ttt::vision
