#include "vision/camera/view.hpp"

#include <opencv2/imgproc.hpp>

namespace ttt::vision {
namespace {

constexpr std::array<Point, 4> kBoardCorners{{{0, 0}, {3, 0}, {3, 3}, {0, 3}}};

/// The part of the picture that a view draws on.
cv::Rect source_of(const cv::Matx33d& to_picture, cv::Size view, cv::Size picture) {
  // A corner whose perspective divisor is smaller than this lies at or beyond the horizon.
  constexpr double kHorizonDivisor = 0.05;
  const cv::Rect whole({}, picture);
  std::vector<cv::Point2f> outline;
  for (const cv::Point corner : {cv::Point(), cv::Point(view.width, 0), cv::Point(0, view.height), cv::Point(view)}) {
    const cv::Vec3d place = to_picture * cv::Vec3d(corner.x, corner.y, 1);
    if (place[2] < kHorizonDivisor) return whole;
    outline.emplace_back(place[0] / place[2], place[1] / place[2]);
  }
  const cv::Rect part = cv::boundingRect(outline) & whole;
  return part.empty() ? whole : part;
}

}  // namespace

View View::part(cv::Rect inner) const { return {inner, colours(inner - area.tl()), seen(inner - area.tl())}; }

cv::Rect View::square_at(Point middle) const {
  return {cvRound((middle.x - 0.5) * kCellPx) - area.x, cvRound((middle.y - 0.5) * kCellPx) - area.y, kCellPx, kCellPx};
}

bool View::shows(Point middle) const {
  constexpr double kLeastShareSeen = 0.75;
  return cv::countNonZero(seen(square_at(middle))) >= kLeastShareSeen * kCellPx * kCellPx;
}

cv::Matx33d view_to_board(cv::Rect area, int cell_px) {
  const double step = 1.0 / cell_px;
  return {step, 0, (area.x + 0.5) * step, 0, step, (area.y + 0.5) * step, 0, 0, 1};
}

cv::Matx33d board_to_picture(const Corners& corners) {
  std::array<cv::Point2f, 4> from;
  std::array<cv::Point2f, 4> to;
  for (std::size_t at = 0; at < 4; ++at) {
    from[at] = cv::Point2d(kBoardCorners[at].x, kBoardCorners[at].y);
    to[at] = cv::Point2d(corners.points[at].x, corners.points[at].y);
  }
  return cv::getPerspectiveTransform(from.data(), to.data());
}

Corners corners_of(const cv::Matx33d& to_picture) {
  Corners corners;
  for (std::size_t at = 0; at < 4; ++at) corners.points[at] = transformed(to_picture, kBoardCorners[at]);
  return corners;
}

cv::Mat1b seen_part(cv::Size picture, const Corners& corners, cv::Rect area, int cell_px) {
  const cv::Matx33d to_picture = board_to_picture(corners) * view_to_board(area, cell_px);
  const cv::Vec3d step(to_picture(0, 0), to_picture(1, 0), to_picture(2, 0));
  const auto inside = [&](const cv::Vec3d& at) {
    return at[0] >= 0 && at[1] >= 0 && at[0] < picture.width * at[2] && at[1] < picture.height * at[2];
  };
  cv::Mat1b seen(area.size(), 255);
  for (int row = 0; row < seen.rows; ++row) {
    cv::Vec3d at = to_picture * cv::Vec3d(0, row, 1);
    if (inside(at) && inside(at + step * (seen.cols - 1))) continue;
    for (int column = 0; column < seen.cols; ++column, at += step) seen(row, column) = inside(at) ? 255 : 0;
  }
  return seen;
}

View rectify(const cv::Mat3b& picture, const Corners& corners, cv::Rect area, int cell_px) {
  constexpr double kMostSampleSpacingPx = 1.5;
  constexpr int kLeastSideToHalvePx = 4;
  cv::Matx33d to_source = board_to_picture(corners) * view_to_board(area, cell_px);
  const cv::Rect part = source_of(to_source, area.size(), picture.size());
  cv::Mat source = picture(part);
  to_source = cv::Matx33d(1, 0, -part.x, 0, 1, -part.y, 0, 0, 1) * to_source;

  // Warping only samples, and would skip a thin stroke. So halve the picture until its pixels are about the view's.
  for (double spacing = corners.side() / (3 * cell_px);
       spacing > kMostSampleSpacingPx && std::min(source.cols, source.rows) >= kLeastSideToHalvePx;) {
    const cv::Size half(source.cols / 2, source.rows / 2);
    cv::Mat smaller;
    cv::resize(source(cv::Rect({}, half * 2)), smaller, half, 0, 0, cv::INTER_AREA);
    source = smaller;
    to_source = cv::Matx33d(0.5, 0, -0.25, 0, 0.5, -0.25, 0, 0, 1) * to_source;
    spacing /= 2;
  }
  View view{.area = area, .seen = seen_part(picture.size(), corners, area, cell_px)};
  cv::warpPerspective(source, view.colours, to_source, area.size(), cv::INTER_LINEAR | cv::WARP_INVERSE_MAP,
                      cv::BORDER_REPLICATE);
  return view;
}

}  // namespace ttt::vision
