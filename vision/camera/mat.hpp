#pragma once

#include <opencv2/core.hpp>

#include "hal/camera.hpp"

namespace ttt::vision {

/// Wraps an image for OpenCV. The matrix shares the image's pixels, and is not a copy.
[[nodiscard]] inline cv::Mat3b as_mat(const hal::Image& image) {
  return cv::Mat(image.height, image.width, CV_8UC3, const_cast<std::uint8_t*>(image.pixels.data()));
}

[[nodiscard]] inline hal::Image to_image(const cv::Mat& picture) {
  const cv::Mat whole = picture.isContinuous() ? picture : picture.clone();
  return {whole.cols, whole.rows, {whole.data, whole.data + whole.total() * whole.elemSize()}};
}

}  // namespace ttt::vision
