#pragma once

#include <cstddef>
#include <vector>

#include "boards/cube/bitmap.hpp"

namespace ttt::boards::cube {

struct Point {
  double x;
  double y;
};

/// A shape is a line through its points, with round ends and joints. With a width of 0 it is the area within them.
struct Shape {
  Colour colour;
  double width;
  std::vector<Point> points;
};

/// Paints a shape with smooth edges.
void paint(const Shape& shape, Bitmap& bitmap);

/// Returns about how many pixels paint() has to look at, in a bitmap of that size.
[[nodiscard]] std::size_t painting_steps(const Shape& shape, int width, int height);

}  // namespace ttt::boards::cube
