#pragma once

#include "vision/camera/scene.hpp"

namespace ttt::vision {

/// How a thing looks, wherever it lies and however it is turned.
struct Looks {
  static constexpr int kRings = 5;
  /// Its ink in each ring round its middle; how fourfold it is, as a cross is; and the logarithms of how much of its
  /// outline it fills and of its length over its width.
  using Shape = cv::Vec<float, kRings + 3>;

  Contrast colour;
  /// The same as blue, green and red, for when the board has changed and not the light.
  cv::Vec3f paint;
  Shape shape;
  /// In square cells: its own pixels, and all within its convex outline.
  float area = 0;
  float extent = 0;
  /// 0 for a solid piece, up to 1 for pen strokes, which come in any size and strength.
  float thinness = 0;
  /// The share of its outline beyond which its colour goes on. A piece ends; a shadow, a finger or a line does not.
  float openness = 0;
  /// The pixels on a sharp edge, over the square root of all its pixels. A disc has about 7; glare has almost none.
  float sharpness = 0;

  [[nodiscard]] float elongation() const { return shape[kRings + 2]; }
};

[[nodiscard]] Looks looks_of(const Scene& scene, const Thing& thing);

/// How far a thing is from an example, in squares of the differences that are usual between two pieces of one kind.
struct Difference {
  float hue = 0;
  float depth = 0;  ///< Of the same hue, but fainter or stronger.
  float size = 0;
  float shape = 0;

  [[nodiscard]] float colour() const { return hue + depth; }
  [[nodiscard]] float total() const { return hue + depth + size + shape; }
};

[[nodiscard]] Difference difference(const Looks& thing, const Looks& example);

}  // namespace ttt::vision
