#include "boards/cube/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ttt::boards::cube {
namespace {

/// This is a block of pixels. The right and the bottom lie just outside it.
struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] std::size_t area() const { return offset(left, bottom); }
  [[nodiscard]] std::size_t offset(int x, int y) const {
    const int before = ((y - top) * (right - left)) + (x - left);
    return static_cast<std::size_t>(before);
  }
};

PixelBox box_round(const std::vector<Point>& points, double margin, const PixelBox& limit) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  const auto column = [&](double x) { return std::clamp(static_cast<int>(x), limit.left, limit.right); };
  const auto row = [&](double y) { return std::clamp(static_cast<int>(y), limit.top, limit.bottom); };
  return {column(left.x - margin - 1), row(top.y - margin - 1), column(right.x + margin + 2),
          row(bottom.y + margin + 2)};
}

double distance_to_line(Point point, Point from, Point to) {
  const Point along{to.x - from.x, to.y - from.y};
  const Point off{point.x - from.x, point.y - from.y};
  const double square = std::max((along.x * along.x) + (along.y * along.y), 1e-9);
  const double share = std::clamp(((off.x * along.x) + (off.y * along.y)) / square, 0.0, 1.0);
  const Point gap{off.x - (share * along.x), off.y - (share * along.y)};
  return std::sqrt((gap.x * gap.x) + (gap.y * gap.y));
}

bool encloses(const std::vector<Point>& corners, Point point) {
  bool inside = false;
  Point from = corners.back();
  for (const Point to : corners) {
    const bool crosses = (from.y > point.y) != (to.y > point.y);
    if (crosses && point.x < from.x + ((point.y - from.y) * (to.x - from.x) / (to.y - from.y))) inside = !inside;
    from = to;
  }
  return inside;
}

/// Calls `visit` with the two ends of each stretch of the shape's line, or of its outline.
template <typename Visit>
void for_each_stretch(const Shape& shape, Visit visit) {
  Point from = shape.width > 0 ? shape.points.front() : shape.points.back();
  for (const Point to : shape.points) visit(std::exchange(from, to), to);
}

}  // namespace

void paint(const Shape& shape, Bitmap& bitmap) {
  const double radius = shape.width / 2;
  const PixelBox whole = box_round(shape.points, radius, {0, 0, bitmap.width(), bitmap.height()});
  std::vector<double> distances(whole.area(), radius + 1);
  for_each_stretch(shape, [&](Point from, Point to) {
    const PixelBox near = box_round({from, to}, radius, whole);
    for (int y = near.top; y < near.bottom; ++y) {
      for (int x = near.left; x < near.right; ++x) {
        double& distance = distances[whole.offset(x, y)];
        distance = std::min(distance, distance_to_line({x + 0.5, y + 0.5}, from, to));
      }
    }
  });
  for (int y = whole.top; y < whole.bottom; ++y) {
    for (int x = whole.left; x < whole.right; ++x) {
      const double distance = distances[whole.offset(x, y)];
      const double depth = radius == 0 && encloses(shape.points, {x + 0.5, y + 0.5}) ? distance : radius - distance;
      Colour colour = shape.colour;
      colour[3] = static_cast<std::uint8_t>(std::lround(colour[3] * std::clamp(depth + 0.5, 0.0, 1.0)));
      bitmap.blend(x, y, colour);
    }
  }
}

std::size_t painting_steps(const Shape& shape, int width, int height) {
  const PixelBox whole = box_round(shape.points, shape.width / 2, {0, 0, width, height});
  std::size_t steps = whole.area() * (shape.width > 0 ? 1 : shape.points.size());
  for_each_stretch(shape, [&](Point from, Point to) { steps += box_round({from, to}, shape.width / 2, whole).area(); });
  return steps;
}

}  // namespace ttt::boards::cube
