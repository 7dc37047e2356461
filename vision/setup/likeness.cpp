#include "vision/setup/likeness.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <optional>

#include "vision/camera/view.hpp"
#include "vision/grid/small_picture.hpp"

namespace ttt::vision {
namespace {

/// Returns 1 if the edges in a cell run round their common middle, as an O's do, and -1 if they run through it.
float roundness_of(const cv::Mat1f& lightness) {
  cv::Mat1f right;
  cv::Mat1f down;
  cv::Sobel(lightness, right, CV_32F, 1, 0);
  cv::Sobel(lightness, down, CV_32F, 0, 1);
  const cv::Moments edges = cv::moments(cv::Mat(right.mul(right) + down.mul(down)));
  if (edges.m00 <= 0) return 0;
  double sum = 0;
  for (int y = 0; y < lightness.rows; ++y) {
    for (int x = 0; x < lightness.cols; ++x) {
      const cv::Point2d out(x - edges.m10 / edges.m00, y - edges.m01 / edges.m00);
      const cv::Point2d slope(right(y, x), down(y, x));
      sum += (std::pow(out.dot(slope), 2) - std::pow(out.cross(slope), 2)) / (out.dot(out) + 1);
    }
  }
  return static_cast<float>(sum / edges.m00);
}

/// Describes a cell by the spread of its colours and by its roundness, which do not depend on where in it a piece lies.
cv::Mat1f looks_of(const cv::Mat3f& cell) {
  constexpr std::array kShares{0.03, 0.15, 0.85, 0.97};
  // Uneven light changes a cell's median lightness, so that counts for less than its hue.
  constexpr std::array kWeightsOfMedian{0.4F, 1.0F, 1.0F};
  constexpr float kWeightOfRoundness = 1.5F;
  std::vector<cv::Mat1f> planes;
  cv::split(cell, planes);
  cv::Mat1f looks;
  for (std::size_t plane = 0; plane < planes.size(); ++plane) {
    std::vector<float> values(planes[plane].begin(), planes[plane].end());
    std::ranges::sort(values);
    const auto at_share = [&](double share) { return values[cvFloor(share * static_cast<double>(values.size()))]; };
    looks.push_back(kWeightsOfMedian[plane] * at_share(0.5));
    for (const double share : kShares) looks.push_back(at_share(share) - at_share(0.5));
    if (plane != 0) continue;
    looks.push_back(kWeightOfRoundness * roundness_of(planes[0]) *
                    (at_share(kShares.back()) - at_share(kShares.front())));
  }
  return looks;
}

}  // namespace

Likeness::Likeness(const cv::Mat3b& picture, const Corners& corners) {
  constexpr int kSidePx = 36;
  constexpr int kRimPx = 6;
  const cv::Mat3f colours = log_colours(rectify(picture, corners, {0, 0, 3 * kSidePx, 3 * kSidePx}, kSidePx).colours);
  std::array<cv::Mat1f, 9> looks;
  for (const game::Cell cell : game::kCells) {
    looks[cell.index()] =
        looks_of(colours(shrunk({cell.column() * kSidePx, cell.row() * kSidePx, kSidePx, kSidePx}, kRimPx)));
  }
  for (int one = 0; one < 9; ++one) {
    for (int other = 0; other < 9; ++other) distances_(one, other) = cv::norm(looks[one], looks[other]);
  }
}

double Likeness::fit(const game::Board& board) const {
  // Cells that differ by less than this differ by noise alone.
  constexpr double kNoise = 0.01;
  double sum = 0;
  for (const game::Cell cell : game::kCells) {
    std::optional<double> to_own;
    std::optional<double> to_nearest_other;
    for (const game::Piece kind : {game::Piece::kEmpty, game::Piece::kVisitor, game::Piece::kRobot}) {
      const bool own = kind == board.at(cell);
      const int count = board.cells(kind).size() - (own ? 1 : 0);
      if (count == 0) continue;
      double mean = kNoise;
      for (const game::Cell other : board.cells(kind)) mean += distances_(cell.number - 1, other.number - 1) / count;
      (own ? to_own : to_nearest_other) = own ? mean : std::min(mean, to_nearest_other.value_or(mean));
    }
    if (to_own && to_nearest_other) sum += (*to_nearest_other - *to_own) / std::max(*to_nearest_other, *to_own);
  }
  return sum / 9;
}

}  // namespace ttt::vision
