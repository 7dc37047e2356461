#include "vision/setup/blobs.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>

#include "vision/grid/small_picture.hpp"

namespace ttt::vision {
namespace {

/// A blob is measured where its radius is this many pixels, in a picture scaled to suit.
constexpr int kBlobRadiusPx = 3;

/// Compares a pixel of a blurred picture with a ring of others round it.
Blob blob_at(const cv::Mat3f& colours, cv::Point at) {
  static const std::array<cv::Point, 12> kRing{
      {{5, 0}, {4, 3}, {3, 4}, {0, 5}, {-3, 4}, {-4, 3}, {-5, 0}, {-4, -3}, {-3, -4}, {0, -5}, {3, -4}, {4, -3}}};
  // A neighbouring piece may touch the ring, so its least contrasts are left out.
  constexpr std::size_t kLeftOut = 1;
  const cv::Rect whole({}, colours.size());
  std::array<cv::Vec3f, kRing.size()> steps;
  Blob blob{.middle = at};
  for (std::size_t step = 0; step < kRing.size(); ++step) {
    const cv::Point other(std::clamp(at.x + kRing[step].x, 0, whole.width - 1),
                          std::clamp(at.y + kRing[step].y, 0, whole.height - 1));
    steps[step] = colours(at) - colours(other);
    blob.contrast += steps[step] / static_cast<float>(kRing.size());
  }
  const cv::Vec3f way = cv::normalize(blob.contrast);
  std::array<float, kRing.size()> sizes{};
  std::ranges::transform(steps, sizes.begin(), [&](const cv::Vec3f& step) { return step.dot(way); });
  std::ranges::nth_element(sizes, sizes.begin() + kLeftOut);
  blob.strength = sizes[kLeftOut];
  return blob;
}

void add_blobs_of_radius(const cv::Mat3f& whole, double radius_px, std::vector<Blob>& blobs) {
  constexpr double kBlurPx = 1.3;
  constexpr float kLeastStrength = 0.03F;
  const cv::Size size(cvRound(whole.cols * kBlobRadiusPx / radius_px), cvRound(whole.rows * kBlobRadiusPx / radius_px));
  cv::Mat3f colours;
  cv::resize(whole, colours, size, 0, 0, cv::INTER_AREA);
  cv::GaussianBlur(colours, colours, {}, kBlurPx);
  cv::Mat1f strengths(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) strengths(y, x) = std::max(0.0F, blob_at(colours, {x, y}).strength);
  }
  cv::Mat1f peaks;
  cv::dilate(strengths, peaks, cv::Mat());
  for (int y = 1; y + 1 < size.height; ++y) {
    for (int x = 1; x + 1 < size.width; ++x) {
      if (strengths(y, x) < std::max(kLeastStrength, peaks(y, x))) continue;
      Blob blob = blob_at(colours, {x, y});
      const cv::Moments near = cv::moments(strengths(cv::Rect(x - 1, y - 1, 3, 3)));
      blob.middle = {(x - 0.5 + near.m10 / near.m00) * whole.cols / size.width - 0.5,
                     (y - 0.5 + near.m01 / near.m00) * whole.rows / size.height - 0.5};
      blob.radius_px = radius_px;
      blobs.push_back(blob);
    }
  }
}

}  // namespace

std::vector<Blob> find_blobs(const cv::Mat3b& picture) {
  constexpr double kRadiusStep = 1.26;
  constexpr double kMostRadiusPerSide = 0.13;
  constexpr std::size_t kMostBlobs = 28;
  const cv::Mat3f colours = log_colours(picture);
  std::vector<Blob> blobs;
  for (int step = 0;; ++step) {
    const double radius_px = kBlobRadiusPx * std::pow(kRadiusStep, step);
    if (radius_px > kMostRadiusPerSide * std::min(picture.cols, picture.rows)) break;
    add_blobs_of_radius(colours, radius_px, blobs);
  }
  std::ranges::stable_sort(blobs, std::greater(), &Blob::strength);
  std::vector<Blob> distinct;
  for (const Blob& blob : blobs) {
    const auto same = [&](const Blob& kept) {
      return cv::norm(kept.middle - blob.middle) < std::max(kept.radius_px, blob.radius_px);
    };
    if (distinct.size() < kMostBlobs && std::ranges::none_of(distinct, same)) distinct.push_back(blob);
  }
  return distinct;
}

}  // namespace ttt::vision
