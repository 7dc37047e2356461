#pragma once

#include <optional>

#include "vision/camera/view.hpp"

namespace ttt::vision {

/// A pale piece in a shadow can have just the colour of the bare board in the light, and so pass for background. It
/// still has sharp edges, which no shadow changes, so a place that has such edges is not called empty.
class ShadeModel {
 public:
  /// Call this for every piece before learn_empty().
  void learn_piece(const cv::Vec3f& colour, const cv::Vec3f& background);
  void learn_empty(const View& view, Point middle);

  [[nodiscard]] bool may_hide_piece(const View& view, Point middle) const;

 private:
  [[nodiscard]] int edge_pixels(const View& view, Point middle) const;

  /// The least contrast of a piece that a shadow could hide, as the logarithm of a ratio of levels.
  std::optional<float> step_;
  /// The most pixels on such edges that an empty cell of the calibration had.
  int usual_edge_pixels_ = 0;
};

}  // namespace ttt::vision
