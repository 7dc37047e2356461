#include "vision/grid/small_picture.hpp"

#include <opencv2/imgproc.hpp>

#include "vision/camera/orientation.hpp"
#include "vision/camera/view.hpp"

namespace ttt::vision {

SmallPicture::SmallPicture(const cv::Mat3b& picture, int longest_side_px) : full_size(picture.size()) {
  const double zoom = std::min(1.0, static_cast<double>(longest_side_px) / std::max(picture.cols, picture.rows));
  cv::resize(picture, pixels, {std::max(1, cvRound(picture.cols * zoom)), std::max(1, cvRound(picture.rows * zoom))}, 0,
             0, cv::INTER_AREA);
}

std::optional<Corners> SmallPicture::board_in_full_picture(Corners corners) const {
  constexpr double kMostRatioOfOppositeSides = 1.8;
  constexpr double kLeastShareInPicture = 0.85;
  constexpr int kCheckedCellPx = 6;
  for (Point& point : corners.points) {
    point = {(point.x + 0.5) * full_size.width / pixels.cols - 0.5,
             (point.y + 0.5) * full_size.height / pixels.rows - 0.5};
  }
  corners = from_top_left(corners);
  if (!corners.usable()) return std::nullopt;
  const auto side = [&](std::size_t at) {
    const Point from = corners.points[at];
    const Point to = corners.points[(at + 1) % 4];
    return std::hypot(to.x - from.x, to.y - from.y);
  };
  for (std::size_t at = 0; at < 4; ++at) {
    if (side(at) > kMostRatioOfOppositeSides * side((at + 2) % 4)) return std::nullopt;
  }
  const cv::Mat1b seen = seen_part(full_size, corners, {0, 0, 3 * kCheckedCellPx, 3 * kCheckedCellPx}, kCheckedCellPx);
  return cv::mean(seen)[0] >= kLeastShareInPicture * 255 ? std::optional(corners) : std::nullopt;
}

cv::Mat3f log_colours(const cv::Mat3b& picture) {
  // The offset keeps the noise of a dark area from counting as contrast.
  constexpr float kOffsetLevels = 30;
  cv::Mat3f colours;
  picture.convertTo(colours, CV_32F, 1, kOffsetLevels);
  cv::log(colours, colours);
  cv::transform(colours, colours, cv::Matx33f(1 / 3.0F, 1 / 3.0F, 1 / 3.0F, 0, -0.7F, 0.7F, -0.8F, 0.4F, 0.4F));
  return colours;
}

}  // namespace ttt::vision
