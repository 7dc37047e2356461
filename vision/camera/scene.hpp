#pragma once

#include <vector>

#include "vision/camera/ground.hpp"

namespace ttt::vision {

/// A view, parted into ground, grid lines and things that lie on them.
struct Scene {
  View view;
  cv::Vec3f ground;
  Tolerance tolerance;
  /// The ground's colour under each pixel, and the pixel's contrast with it.
  cv::Mat3f field;
  cv::Mat3f contrast;
  /// The contrast that no grid line accounts for, in units of the tolerance. Above 1 is a thing.
  cv::Mat1f strength;
  /// The rest of it.
  cv::Mat1f lines;
  /// The connected patches of such pixels, numbered from 1, and OpenCV's statistics and centroid for each.
  cv::Mat1i patches;
  cv::Mat1i patch_stats;
  cv::Mat1d patch_middles;

  /// How many square cells are covered by lines of at least this strength.
  [[nodiscard]] float line_area(float least) const {
    return static_cast<float>(cv::countNonZero(lines > least)) / (kCellPx * kCellPx);
  }
};

[[nodiscard]] Scene survey(const View& view, const cv::Vec3f& ground, const GroundModel& model);
[[nodiscard]] inline Scene survey(const View& view, const GroundModel& model) {
  return survey(view, ground_colour(view, model), model);
}

/// Something that lies at a place. Lengths are in cells and areas in square cells.
struct Thing {
  std::vector<cv::Point> pixels;
  int patch = 0;
  /// It is the part, within this place, of something that stretches further.
  bool cut = false;
  /// From the middle of the place to the thing's, along the axis on which that is further. The edge is at 0.5.
  float offset = 0;
  /// Its area without what lies on the rim of the place, where the lines are.
  float inner_area = 0;

  [[nodiscard]] float area() const { return static_cast<float>(pixels.size()) / (kCellPx * kCellPx); }
};

/// What lies in the square one cell wide round `middle`, the most prominent first. Strokes that lie close together
/// count as one thing.
[[nodiscard]] std::vector<Thing> things_at(const Scene& scene, Point middle);

}  // namespace ttt::vision
