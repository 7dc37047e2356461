#pragma once

#include <opencv2/core.hpp>

#include "game/board.hpp"
#include "vision/camera/corners.hpp"

namespace ttt::vision {

/// How alike the nine cells between some corners look. It needs no calibration, and so can judge a guess at the
/// corners.
class Likeness {
 public:
  Likeness(const cv::Mat3b& picture, const Corners& corners);

  /// Returns how well the cells fall into the kinds that `board` says, as their mean silhouette. It is 1 if those of
  /// one kind are identical and the kinds differ, and about 0 by chance or for a board of one kind.
  [[nodiscard]] double fit(const game::Board& board) const;

 private:
  cv::Matx<double, 9, 9> distances_;
};

}  // namespace ttt::vision
