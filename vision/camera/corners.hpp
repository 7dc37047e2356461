#pragma once

#include <array>
#include <string>
#include <string_view>

namespace ttt::vision {

/// A point in a picture is in pixels from the picture's top left. A point on the board is in cells from the top left of
/// the 3×3 area, so that the middle of cell 1 is (0.5, 0.5).
struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

/// The 3×3 area in a picture, clockwise from its top left. A corner may lie outside the picture.
struct Corners {
  std::array<Point, 4> points;

  /// Whether the corners run clockwise round a convex area that is large enough to read.
  [[nodiscard]] bool usable() const;
  /// The side of a square of the same area, in pixels.
  [[nodiscard]] double side() const;
  /// How far the corner that differs most is from its place in `other`, in cells.
  [[nodiscard]] double cells_from(const Corners& other) const;
  /// Writes the corners as "x y x y x y x y", to a tenth of a pixel.
  [[nodiscard]] std::string text() const;
  bool operator==(const Corners&) const = default;
};

/// Reads eight numbers, parted by spaces, commas or semicolons, with or without brackets. Throws `bad_corners`.
[[nodiscard]] Corners parse_corners(std::string_view typed);

}  // namespace ttt::vision
