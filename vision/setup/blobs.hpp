#pragma once

#include <opencv2/core.hpp>

#include <vector>

namespace ttt::vision {

/// A compact patch that differs in colour from all that lies round it, as a piece does.
struct Blob {
  cv::Point2d middle;
  double radius_px = 0;
  /// How much lighter, redder and yellower it is than its surroundings.
  cv::Vec3f contrast;
  /// This is the contrast in the direction in which it is least, so that a stripe or an edge has none.
  float strength = 0;
};

/// Finds the strongest blobs of any size, the strongest first.
[[nodiscard]] std::vector<Blob> find_blobs(const cv::Mat3b& picture);

}  // namespace ttt::vision
