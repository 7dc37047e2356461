#pragma once

#include <vector>

#include "vision/camera/background.hpp"

namespace ttt::vision {

/// A view, parted into background, grid lines and things that lie on them.
struct Scene {
  View view;
  cv::Vec3f background;
  Tolerance tolerance;
  /// The background's colour under each pixel, and the pixel's contrast with it.
  cv::Mat3f local_background;
  cv::Mat3f contrast;
  /// The contrast that no grid line accounts for, in units of the tolerance. A pixel above 1 belongs to a thing.
  cv::Mat1f strength;
  /// The contrast that the grid lines do account for, in units of the tolerance.
  cv::Mat1f lines;
  /// The connected patches of pixels whose strength is above 1, numbered from 1, and OpenCV's statistics and centroid
  /// for each.
  cv::Mat1i patches;
  cv::Mat1i patch_stats;
  cv::Mat1d patch_middles;

  /// How many square cells are covered by lines of at least this strength.
  [[nodiscard]] float line_area(float least) const {
    return static_cast<float>(cv::countNonZero(lines > least)) / (kCellPx * kCellPx);
  }
};

/// Parts a view into background, lines and things. The background's overall colour is estimated unless it is given.
[[nodiscard]] Scene segment(const View& view, const cv::Vec3f& background, const BackgroundModel& model);
[[nodiscard]] inline Scene segment(const View& view, const BackgroundModel& model) {
  return segment(view, background_colour(view, model), model);
}

/// How far a pixel of a scene lies from the middle of a place, in cells.
[[nodiscard]] cv::Point2f offset_from(const Scene& scene, Point middle, cv::Point2f pixel);

/// Something that lies at a place. Lengths are in cells and areas in square cells.
struct Thing {
  std::vector<cv::Point> pixels;
  int patch = 0;
  /// Whether this is only the part, within one place, of something that stretches further.
  bool cut = false;
  /// The distance from the middle of the place to the middle of the thing, along the axis on which it is greater. The
  /// edge of the place is at 0.5.
  float offset = 0;
  /// The thing's area without what lies on the rim of the place, where the lines are.
  float inner_area = 0;

  [[nodiscard]] float area() const { return static_cast<float>(pixels.size()) / (kCellPx * kCellPx); }
};

/// Lists what lies in the square one cell wide round `middle`, the most prominent first. Strokes that lie close
/// together count as one thing.
[[nodiscard]] std::vector<Thing> things_at(const Scene& scene, Point middle);

}  // namespace ttt::vision
