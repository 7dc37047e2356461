#pragma once

#include <algorithm>

#include "vision/camera/view.hpp"

/// The ground is the bare board. Everything is measured against the ground beside it, which cancels exposure, white
/// balance and soft shadow.
namespace ttt::vision {

/// How a colour differs from the ground, as shares of the ground's brightness: lighter, redder, yellower. Black is
/// about (-0.9, 0, 0) on any ground.
using Contrast = cv::Vec3f;

[[nodiscard]] inline float brightness(const cv::Vec3f& colour) { return (colour[0] + colour[1] + colour[2]) / 3; }

[[nodiscard]] inline Contrast contrast_of(const cv::Vec3f& colour, const cv::Vec3f& ground) {
  // A channel in which the ground is nearly black would magnify noise, so each borrows from the others.
  const float floor = std::max(0.3F * brightness(ground) + 10, 40 - 0.7F * brightness(ground));
  const float blue = (colour[0] - ground[0]) / (0.7F * ground[0] + floor);
  const float green = (colour[1] - ground[1]) / (0.7F * ground[1] + floor);
  const float red = (colour[2] - ground[2]) / (0.7F * ground[2] + floor);
  const float lighter = (blue + green + red) * (1.0F / 3);
  // On a dark board, white would otherwise be many times as far from the ground as black can be.
  const float damping = 1 / (1 + 0.5F * std::max(lighter, 0.0F));
  return {lighter * damping, 0.7F * (red - green) * damping, (0.4F * (red + green) - 0.8F * blue) * damping};
}

/// The contrast that still passes for ground. A calibration tightens it until its pieces stand out.
struct Tolerance {
  float darker = 0.3F;
  float lighter = 0.25F;
  float hue = 0.13F;

  /// In units of the tolerance, so that what is longer than 1 is not ground.
  [[nodiscard]] Contrast scaled(const Contrast& contrast) const {
    return {contrast[0] / (contrast[0] < 0 ? darker : lighter), contrast[1] / hue, contrast[2] / hue};
  }
  [[nodiscard]] float strength(const Contrast& contrast) const {
    const Contrast units = scaled(contrast);
    return std::sqrt(units.dot(units));
  }
};

/// What a calibration knows of the ground.
struct GroundModel {
  /// Blue, green and red in the calibration's light.
  cv::Vec3f colour;
  Tolerance tolerance;
  /// The least change of lightness that the field follows. It can be large if the pieces are mere strokes, which
  /// cannot draw the field into them.
  float least_followed = 0;
  /// For each pixel of a cell, how often it shows ground even though the cell holds a piece.
  cv::Mat1f bare;
};

/// The ground's colour in this view as a whole: the one found in every cell, where pieces seldom lie. `loyalty` is
/// how much a colour is handicapped for each unit of its contrast with the calibration's.
[[nodiscard]] cv::Vec3f ground_colour(const View& view, const GroundModel& model, float loyalty = 0.6F);

/// The ground's colour under each pixel, following the light from `colour` across the view.
[[nodiscard]] cv::Mat3f ground_field(const View& view, const cv::Vec3f& colour, const GroundModel& model);

}  // namespace ttt::vision
