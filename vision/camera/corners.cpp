#include "vision/camera/corners.hpp"

#include <fmt/core.h>

#include <cmath>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "vision/error_codes.hpp"

namespace ttt::vision {
namespace {

constexpr double kLeastSidePx = 24;
constexpr double kFarthestCornerPx = 100'000;

/// Returns twice the area of a triangle, which is positive if its corners run clockwise on the screen.
double turn(Point from, Point by, Point to) {
  return (by.x - from.x) * (to.y - by.y) - (by.y - from.y) * (to.x - by.x);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, at);
    words.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return words;
}

}  // namespace

bool Corners::usable() const {
  for (std::size_t at = 0; at < 4; ++at) {
    const bool near = std::abs(points[at].x) < kFarthestCornerPx && std::abs(points[at].y) < kFarthestCornerPx;
    if (!near || turn(points[at], points[(at + 1) % 4], points[(at + 2) % 4]) < kLeastSidePx * kLeastSidePx)
      return false;
  }
  return true;
}

double Corners::side() const {
  return std::sqrt(std::abs(turn(points[0], points[1], points[2]) + turn(points[2], points[3], points[0])) / 2);
}

double Corners::cells_from(const Corners& other) const {
  double farthest = 0;
  for (std::size_t at = 0; at < 4; ++at) {
    farthest = std::max(farthest, std::hypot(points[at].x - other.points[at].x, points[at].y - other.points[at].y));
  }
  return 3 * farthest / other.side();
}

std::string Corners::text() const {
  std::string text;
  for (const Point& point : points) {
    text +=
        fmt::format("{}{} {}", text.empty() ? "" : " ", std::round(point.x * 10) / 10, std::round(point.y * 10) / 10);
  }
  return text;
}

Corners parse_corners(std::string_view typed) {
  const auto bad = [&](std::string_view problem) {
    return bad_input(codes::kBadCorners, fmt::format("The corners {} {}.", quote(typed), problem),
                     "Give the 3x3 area in pixels, clockwise from its top left, as in \"30 15 252 27 259 248 1 234\".");
  };
  // Commas are decimal commas if there are eight numbers without their help.
  std::vector<std::string_view> words = split(trim(typed), " \t\r\n;()[]");
  if (words.size() != 8) words = split(trim(typed), " \t\r\n;()[],");
  if (words.size() != 8) throw bad(fmt::format("are not eight numbers but {}", words.size()));

  const auto number = [&](std::string_view word) {
    if (word.ends_with(',')) word.remove_suffix(1);
    const std::optional<double> value = parse_number(word);
    if (!value) throw bad(fmt::format("hold {}, which is no number", quote(word)));
    return *value;
  };
  Corners corners;
  for (std::size_t at = 0; at < 4; ++at) corners.points[at] = {number(words[2 * at]), number(words[2 * at + 1])};
  if (!corners.usable()) {
    throw bad(fmt::format("do not run clockwise round an area at least {} pixels wide", kLeastSidePx));
  }
  return corners;
}

}  // namespace ttt::vision
