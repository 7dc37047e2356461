#pragma once

#include <algorithm>
#include <array>

#include "vision/camera/view.hpp"

/// The background is the bare board. Everything is measured against the background beside it, which cancels exposure,
/// white balance and soft shadow.
namespace ttt::vision {

/// A contrast says how much lighter, redder and yellower a colour is than the background, as shares of the background's
/// brightness. Black is about (-0.9, 0, 0) on any background.
using Contrast = cv::Vec3f;

[[nodiscard]] inline float brightness(const cv::Vec3f& colour) { return (colour[0] + colour[1] + colour[2]) / 3; }

/// std::max(), also for each lane of a vector of the compiler's.
template <typename Number>
[[nodiscard]] Number larger(Number one, Number other) {
  return one > other ? one : other;
}

/// `Number` is a float, or a vector of floats that holds several pixels.
template <typename Number>
[[nodiscard]] inline std::array<Number, 3> contrast_parts(const std::array<Number, 3>& colour,
                                                          const std::array<Number, 3>& background) {
  constexpr float kBrightnessWeight = 0.3F;
  constexpr float kOffsetLevels = 10;
  constexpr float kLeastDivisorLevels = 40;
  constexpr float kChannelWeight = 0.7F;
  constexpr float kLightDamping = 0.5F;
  // These weights give the two axes of hue about the same scale.
  constexpr float kRednessWeight = 0.7F;
  constexpr float kYellowWeight = 0.4F;
  constexpr float kBlueWeight = 0.8F;

  // A channel in which the background is nearly black would magnify noise. So each difference is divided by a mix of
  // its own channel and the overall brightness, with a floor for very dark boards.
  const Number level = (background[0] + background[1] + background[2]) * (1.0F / 3);
  const Number floor = larger(kBrightnessWeight * level + kOffsetLevels, kLeastDivisorLevels - kChannelWeight * level);
  const Number blue = (colour[0] - background[0]) / (kChannelWeight * background[0] + floor);
  const Number green = (colour[1] - background[1]) / (kChannelWeight * background[1] + floor);
  const Number red = (colour[2] - background[2]) / (kChannelWeight * background[2] + floor);
  const Number lighter = (blue + green + red) * (1.0F / 3);
  // On a dark board, white would otherwise be many times as far from the background as black can be.
  const Number damping = 1 / (1 + kLightDamping * larger(lighter, Number{}));
  return {lighter * damping, kRednessWeight * (red - green) * damping,
          (kYellowWeight * (red + green) - kBlueWeight * blue) * damping};
}

[[nodiscard]] inline Contrast contrast_of(const cv::Vec3f& colour, const cv::Vec3f& background) {
  const auto [lighter, redder, yellower] =
      contrast_parts<float>({colour[0], colour[1], colour[2]}, {background[0], background[1], background[2]});
  return {lighter, redder, yellower};
}

/// The largest contrast that still counts as background. A calibration tightens it until its pieces stand out.
struct Tolerance {
  float darker = 0.3F;
  float lighter = 0.25F;
  float hue = 0.13F;

  /// Converts a contrast to units of the tolerance. If the result is longer than 1, the colour is not background.
  [[nodiscard]] Contrast scaled(const Contrast& contrast) const {
    // Noise makes the sign unpredictable, so a table is quicker than a branch.
    const std::array limits{lighter, darker};
    return {contrast[0] / limits[contrast[0] < 0 ? 1 : 0], contrast[1] / hue, contrast[2] / hue};
  }
  /// The strength of a contrast is its length in units of the tolerance.
  [[nodiscard]] float strength(const Contrast& contrast) const {
    const Contrast units = scaled(contrast);
    return std::sqrt(units.dot(units));
  }
};

/// The default for background_colour()'s `change_penalty`.
constexpr float kUsualChangePenalty = 0.6F;

/// What a calibration knows of the background.
struct BackgroundModel {
  /// The background's blue, green and red, in the light of the calibration.
  cv::Vec3f colour;
  Tolerance tolerance;
  /// The estimate of the background follows changes of lightness up to this size, even if the tolerance is tighter. It
  /// can be large if the pieces are pen strokes, which are too thin to pull the estimate towards them.
  float least_followed = 0;
  /// For each pixel of a cell, how often it shows background even though the cell holds a piece.
  cv::Mat1f bare;
};

/// Estimates the background's colour in the view as a whole, as the colour that is found in every cell where pieces
/// seldom lie. `change_penalty` is how much a colour is handicapped for each unit of its contrast with the
/// calibration's.
[[nodiscard]] cv::Vec3f background_colour(const View& view, const BackgroundModel& model,
                                          float change_penalty = kUsualChangePenalty);

/// Estimates the background's colour under each pixel. It starts from `colour`, and follows the light across the view.
[[nodiscard]] cv::Mat3f background_by_pixel(const View& view, const cv::Vec3f& colour, const BackgroundModel& model);

}  // namespace ttt::vision
