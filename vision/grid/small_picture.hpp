#pragma once

#include <opencv2/core.hpp>

#include <optional>

#include "vision/camera/corners.hpp"

namespace ttt::vision {

/// A picture scaled down for a search.
struct SmallPicture {
  cv::Mat3b pixels;
  cv::Size full_size;

  /// The picture is never scaled up.
  SmallPicture(const cv::Mat3b& picture, int longest_side_px);

  /// Converts four corners, in any order round the board, to the full picture's, clockwise from its top left. Returns
  /// nothing unless they could be a board that is nearly all in the picture.
  [[nodiscard]] std::optional<Corners> board_in_full_picture(Corners corners) const;
};

/// Returns lightness, redness and yellowness on a logarithmic scale, so that differences do not depend on the exposure.
[[nodiscard]] cv::Mat3f log_colours(const cv::Mat3b& picture);

}  // namespace ttt::vision
