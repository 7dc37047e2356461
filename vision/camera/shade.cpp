#include "vision/camera/shade.hpp"

#include <opencv2/imgproc.hpp>

#include "vision/camera/background.hpp"

namespace ttt::vision {
namespace {

/// This is added to a level before its logarithm is taken, so that noise in the dark makes no edges.
constexpr float kShadeOffsetLevels = 10;

}  // namespace

void ShadeModel::learn_piece(const cv::Vec3f& colour, const cv::Vec3f& background) {
  // A piece that stands out by this much in hue alone shows in any shadow.
  constexpr float kStrengthThatShows = 1.5F;
  const float step =
      std::log((brightness(colour) + kShadeOffsetLevels) / (brightness(background) + kShadeOffsetLevels));
  if (step <= 0) return;
  const cv::Vec3f shaded = colour * (brightness(background) / brightness(colour));
  if (Tolerance{}.strength(contrast_of(shaded, background)) < kStrengthThatShows)
    step_ = std::min(step, step_.value_or(step));
}

void ShadeModel::learn_empty(const View& view, Point middle) {
  if (step_) usual_edge_pixels_ = std::max(usual_edge_pixels_, edge_pixels(view, middle));
}

bool ShadeModel::may_hide_piece(const View& view, Point middle) const {
  // An edge is about three pixels wide, so this is one a sixth of a cell long.
  constexpr int kLeastEdgePixels = kCellPx / 2;
  return step_ && edge_pixels(view, middle) > usual_edge_pixels_ + kLeastEdgePixels;
}

int ShadeModel::edge_pixels(const View& view, Point middle) const {
  constexpr float kLeastShareOfStep = 0.5F;
  constexpr float kFaintestStep = 0.1F;
  constexpr int kWiderThanTexturePx = 5;
  constexpr int kEdgeWidthPx = 4;
  // The grid lines lie further out than `inner`. The two filters reach this far beyond it.
  constexpr int kReachPx = kWiderThanTexturePx / 2 + kEdgeWidthPx / 2;
  const cv::Rect inner = shrunk(view.square_at(middle), kCellPx / 6);
  // OpenCV's median is many times quicker in the columns that fill its vectors, which are all but four of these.
  constexpr int kQuickWidthPx = 64 + 4;
  cv::Mat1b wide(inner.height + 2 * kReachPx, std::max(kQuickWidthPx, inner.width + 2 * kReachPx), uchar{0});
  const cv::Rect used(0, 0, inner.width + 2 * kReachPx, wide.rows);
  cv::transform(view.colours(grown(inner, kReachPx)), wide(used), cv::Matx13f::all(1.0F / 3));
  cv::medianBlur(wide, wide, kWiderThanTexturePx);
  cv::Mat1f level;
  wide(used).convertTo(level, CV_32F, 1, kShadeOffsetLevels);
  cv::log(level, level);
  cv::morphologyEx(level, level, cv::MORPH_GRADIENT, cv::Mat1b(kEdgeWidthPx, kEdgeWidthPx, 1));
  return cv::countNonZero(level(shrunk(used, kReachPx)) > std::max(kFaintestStep, kLeastShareOfStep * *step_));
}

}  // namespace ttt::vision
