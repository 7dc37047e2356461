#pragma once

#include <opencv2/core.hpp>

#include <optional>
#include <vector>

namespace ttt::vision {

/// A board's cells are parted by dark lines, by light ones, or by a change of colour, as on a chequered board.
enum class LineKind { kDark, kLight, kBorder };

/// A straight line across a picture, and how clearly each stretch of it is drawn.
struct Line {
  cv::Point2d origin;
  /// This has a length of 1.
  cv::Point2d direction;
  /// The running sum of clearness, pixel by pixel from the origin. Clearness is the square root of contrast, so that a
  /// bold blot does not make up for a gap.
  std::vector<float> clearness_sums;

  /// Returns the mean clearness between two points of the line. It is 0 outside the picture.
  [[nodiscard]] double clearness(cv::Point2d from, cv::Point2d to) const;
  /// The lines must not be parallel.
  [[nodiscard]] cv::Point2d crossing(const Line& other) const;
};

/// Finds the strongest lines that are up to about four pixels wide. `lightness` is logarithmic.
[[nodiscard]] std::vector<Line> find_lines(const cv::Mat1f& lightness, LineKind kind);

}  // namespace ttt::vision
