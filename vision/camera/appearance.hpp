#pragma once

#include "vision/camera/scene.hpp"

namespace ttt::vision {

/// How a thing looks, wherever it lies and however it is turned.
struct Appearance {
  static constexpr int kRings = 5;
  /// A shape holds the thing's ink in each ring round its middle, and then three more numbers: how fourfold it is, as a
  /// cross is; the logarithm of the share of its outline that it fills; and the logarithm of its length over its width.
  using Shape = cv::Vec<float, kRings + 3>;

  Contrast colour;
  /// The thing's colour as plain blue, green and red. It is used when the board has changed and the light has not.
  cv::Vec3f raw_colour;
  Shape shape;
  /// The mean place of its pixels, in pixels of the view.
  cv::Point2f middle;
  /// The area covers the thing's own pixels, and the extent all within its convex outline. Both are in square cells.
  float area = 0;
  float extent = 0;
  /// Thinness runs from 0 for a solid piece to 1 for pen strokes, which come in any size and strength.
  float thinness = 0;
  /// The share of its outline beyond which its colour goes on. A piece ends; a shadow, a finger or a line does not.
  float openness = 0;
  /// The pixels on a sharp edge, over the square root of all its pixels. A disc has about 7; glare has almost none.
  float sharpness = 0;

  [[nodiscard]] float elongation() const { return shape[kRings + 2]; }
};

[[nodiscard]] Appearance appearance_of(const Scene& scene, const Thing& thing);

/// How far a thing is from an example, in squares of the differences that are usual between two pieces of one kind.
struct Difference {
  float hue = 0;
  /// Depth differs if the thing is fainter or stronger than the example, whatever its hue.
  float depth = 0;
  float size = 0;
  float shape = 0;

  [[nodiscard]] float colour() const { return hue + depth; }
  [[nodiscard]] float total() const { return hue + depth + size + shape; }
};

[[nodiscard]] Difference difference(const Appearance& thing, const Appearance& example);

}  // namespace ttt::vision
