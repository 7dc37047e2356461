#include "vision/grid/lines.hpp"

#include <opencv2/imgproc.hpp>

#include <numbers>
#include <numeric>

namespace ttt::vision {
namespace {

/// A pixel in the middle of a stroke.
struct LinePixel {
  cv::Point2f at;
  /// This has a length of 1, and lies across the stroke.
  cv::Point2f across;
  float contrast;
  bool used = false;
};

float between_pixels(const cv::Mat1f& values, cv::Point2f at) {
  const cv::Point corner(static_cast<int>(at.x), static_cast<int>(at.y));
  const auto row = [&](int y) {
    return std::lerp(values(y, corner.x), values(y, corner.x + 1), at.x - static_cast<float>(corner.x));
  };
  return std::lerp(row(corner.y), row(corner.y + 1), at.y - static_cast<float>(corner.y));
}

/// Returns the direction in which the values change most, from the products of their slopes round each pixel.
cv::Mat3f slope_products(const cv::Mat1f& values) {
  constexpr double kNeighbourhoodPx = 1.6;
  cv::Mat1f right;
  cv::Mat1f down;
  cv::Sobel(values, right, CV_32F, 1, 0);
  cv::Sobel(values, down, CV_32F, 0, 1);
  cv::Mat3f products;
  cv::merge(std::vector<cv::Mat>{right.mul(right), down.mul(down), right.mul(down)}, products);
  cv::GaussianBlur(products, products, {}, kNeighbourhoodPx);
  return products;
}

std::vector<LinePixel> line_pixels(const cv::Mat1f& lightness, LineKind kind) {
  constexpr double kSmoothingPx = 0.8;
  constexpr float kSideStepPx = 3;
  constexpr int kMarginPx = 4;
  constexpr float kLeastContrast = 0.015F;
  cv::Mat1f values;
  cv::GaussianBlur(kind == LineKind::kLight ? cv::Mat1f(-lightness) : lightness, values, {}, kSmoothingPx);
  const cv::Mat3f products = slope_products(values);
  std::vector<LinePixel> pixels;
  for (int y = kMarginPx; y < values.rows - kMarginPx; ++y) {
    for (int x = kMarginPx; x < values.cols - kMarginPx; ++x) {
      const cv::Vec3f& product = products(y, x);
      const float angle = std::atan2(2 * product[2], product[0] - product[1]) / 2;
      const cv::Point2f at = cv::Point(x, y);
      const cv::Point2f across(std::cos(angle), std::sin(angle));
      const auto value = [&](float step) { return between_pixels(values, at + step * across); };
      const float here = values(y, x);
      const float before = value(-1);
      const float after = value(1);
      float contrast = 0;
      if (kind != LineKind::kBorder) {
        if (here <= before && here < after) contrast = std::min(value(-kSideStepPx), value(kSideStepPx)) - here;
      } else if (std::abs(after - before) > std::max(std::abs(value(2) - here), std::abs(here - value(-2)))) {
        contrast = std::abs(value(kSideStepPx) - value(-kSideStepPx));
      }
      if (contrast > kLeastContrast) pixels.push_back({at, across, contrast});
    }
  }
  return pixels;
}

/// This is a Hough transform in which a pixel votes only near its own direction, and can take its votes back.
class LineVotes {
 public:
  explicit LineVotes(cv::Size picture)
      : middle_(cv::Point2f(cv::Point(picture)) / 2),
        reach_(cvCeil(cv::norm(middle_) / kStepPx) + 1),
        votes_(kAngles, 2 * reach_ + 1, 0.0F) {
    for (int angle = 0; angle < kAngles; ++angle) {
      normals_.emplace_back(std::cos(angle * kAngleStep), std::sin(angle * kAngleStep));
    }
  }

  void add(const LinePixel& pixel, float sign) {
    constexpr int kSpreadAngles = 5;
    constexpr float kMostCountedContrast = 0.5F;
    const int own = cvRound(std::atan2(pixel.across.y, pixel.across.x) / kAngleStep) + kAngles;
    const float weight = sign * std::min(pixel.contrast, kMostCountedContrast);
    for (int near = own - kSpreadAngles; near <= own + kSpreadAngles; ++near) {
      const int angle = near % kAngles;
      const float place = normals_[angle].dot(pixel.at - middle_) / kStepPx + static_cast<float>(reach_);
      const float beyond = place - std::floor(place);
      votes_(angle, cvFloor(place)) += weight * (1 - beyond);
      votes_(angle, cvFloor(place) + 1) += weight * beyond;
    }
  }

  [[nodiscard]] Line best() const {
    cv::Point peak;
    cv::minMaxLoc(votes_, nullptr, nullptr, nullptr, &peak);
    const cv::Point2f normal = normals_[peak.y];
    return {middle_ + normal * (static_cast<float>(peak.x - reach_) * kStepPx), {-normal.y, normal.x}};
  }

 private:
  static constexpr int kAngles = 120;
  static constexpr double kAngleStep = std::numbers::pi / kAngles;
  static constexpr float kStepPx = 2;

  cv::Point2f middle_;
  int reach_;
  cv::Mat1f votes_;
  std::vector<cv::Point2f> normals_;
};

/// A line that was drawn by hand wanders a little from the straight one.
bool lies_along(const LinePixel& pixel, const Line& line) {
  constexpr double kWanderPx = 2.5;
  constexpr double kMostSineOfSlant = 0.35;
  return std::abs(line.direction.cross(cv::Point2d(pixel.at) - line.origin)) < kWanderPx &&
         std::abs(line.direction.dot(pixel.across)) < kMostSineOfSlant;
}

/// Fits the line to the pixels along it, by least squares weighted with their contrast.
Line fitted_to(const std::vector<LinePixel>& pixels, const Line& rough) {
  const cv::Point2d across(-rough.direction.y, rough.direction.x);
  cv::Matx22d terms = cv::Matx22d::eye() * 1e-3;
  cv::Vec2d targets;
  for (const LinePixel& pixel : pixels) {
    if (pixel.used || !lies_along(pixel, rough)) continue;
    const cv::Point2d offset = cv::Point2d(pixel.at) - rough.origin;
    const cv::Vec2d row(1, rough.direction.dot(offset));
    terms += row * row.t() * pixel.contrast;
    targets += row * across.dot(offset) * pixel.contrast;
  }
  const cv::Vec2d shift_and_slope = terms.inv() * targets;
  const cv::Point2d direction = rough.direction + across * shift_and_slope[1];
  return {rough.origin + across * shift_and_slope[0], direction / cv::norm(direction)};
}

void measure_clearness(const std::vector<LinePixel>& pixels, int reach_px, Line& line) {
  line.origin -= line.direction * reach_px;
  cv::Mat1f clearness(1, 2 * reach_px, 0.0F);
  for (const LinePixel& pixel : pixels) {
    if (!lies_along(pixel, line)) continue;
    const int step = std::clamp(cvRound(line.direction.dot(cv::Point2d(pixel.at) - line.origin)), 0, 2 * reach_px - 1);
    clearness(step) = std::max(clearness(step), std::sqrt(pixel.contrast));
  }
  cv::dilate(clearness, clearness, cv::Mat1b(1, 2, 1));  // The pixels of a slanting line are more than 1 apart.
  line.clearness_sums.assign(clearness.total() + 1, 0);
  std::partial_sum(clearness.begin(), clearness.end(), line.clearness_sums.begin() + 1);
}

}  // namespace

double Line::clearness(cv::Point2d from, cv::Point2d to) const {
  const auto sum_to = [&](cv::Point2d point) {
    const auto last = static_cast<double>(clearness_sums.size() - 1);
    return clearness_sums[cvRound(std::clamp(direction.dot(point - origin), 0.0, last))];
  };
  return std::abs(sum_to(to) - sum_to(from)) / std::max(1.0, cv::norm(to - from));
}

cv::Point2d Line::crossing(const Line& other) const {
  return origin + direction * ((other.origin - origin).cross(other.direction) / direction.cross(other.direction));
}

std::vector<Line> find_lines(const cv::Mat1f& lightness, LineKind kind) {
  constexpr std::size_t kMostLines = 40;
  std::vector<LinePixel> pixels = line_pixels(lightness, kind);
  LineVotes votes(lightness.size());
  for (const LinePixel& pixel : pixels) votes.add(pixel, 1);
  std::vector<Line> lines;
  while (lines.size() < kMostLines) {
    const Line rough = votes.best();
    Line line = fitted_to(pixels, fitted_to(pixels, rough));
    bool found = false;
    for (LinePixel& pixel : pixels) {
      if (pixel.used || !(lies_along(pixel, line) || lies_along(pixel, rough))) continue;
      votes.add(pixel, -1);
      found = pixel.used = true;
    }
    if (!found) break;
    measure_clearness(pixels, std::max(lightness.cols, lightness.rows), line);
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace ttt::vision
