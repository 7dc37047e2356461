#include "vision/camera/appearance.hpp"

#include <opencv2/imgproc.hpp>

#include <complex>
#include <numbers>

namespace ttt::vision {
namespace {

float square(float value) { return value * value; }
float length(const Contrast& contrast) { return std::sqrt(contrast.dot(contrast)); }

float median(std::vector<float>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// Returns the median contrast of the stronger half of the pixels, which leaves out the blurred rim, the shadow and any
/// highlight.
Contrast main_colour(const Scene& scene, const Thing& thing) {
  std::vector<float> values;
  values.reserve(thing.pixels.size());
  for (const cv::Point at : thing.pixels) values.push_back(scene.strength(at));
  const float least = median(values);
  Contrast colour;
  for (int part = 0; part < 3; ++part) {
    values.clear();
    for (const cv::Point at : thing.pixels) {
      if (scene.strength(at) >= least) values.push_back(scene.contrast(at)[part]);
    }
    colour[part] = median(values);
  }
  return colour;
}

struct Outline {
  std::vector<cv::Point> hull;
  cv::Point2f middle;
  float area_px;
  float elongation;
};

Outline outline_of(const std::vector<cv::Point>& pixels) {
  // Only the ends of each row can lie on the hull. Their outer corners give even a single row an area.
  std::vector<cv::Point> ends;
  for (std::size_t at = 0; at < pixels.size(); ++at) {
    const cv::Point here = pixels[at];
    if (at == 0 || pixels[at - 1].y != here.y) ends.insert(ends.end(), {here, here + cv::Point(0, 1)});
    if (at + 1 == pixels.size() || pixels[at + 1].y != here.y) {
      ends.insert(ends.end(), {here + cv::Point(1, 0), here + cv::Point(1, 1)});
    }
  }
  std::vector<cv::Point> hull;
  cv::convexHull(ends, hull);
  const cv::Moments moments = cv::moments(hull);
  const double spread = moments.mu20 + moments.mu02;
  const double skew = std::hypot(moments.mu20 - moments.mu02, 2 * moments.mu11);
  return {hull, cv::Point2d(moments.m10 / moments.m00 - 0.5, moments.m01 / moments.m00 - 0.5),
          static_cast<float>(moments.m00), static_cast<float>(std::log((spread + skew) / (spread - skew)) / 2)};
}

Appearance::Shape shape_of(const Scene& scene, const Thing& thing, const Contrast& axis, const Outline& outline) {
  constexpr float kMostInk = 1.1F;
  // These are the edges of the rings, as multiples of the outline's radius.
  constexpr std::array<float, Appearance::kRings + 1> kEdges{0, 0.3F, 0.55F, 0.78F, 1, 1.3F};
  const float radius = std::sqrt(outline.area_px / std::numbers::pi_v<float>);
  Appearance::Shape shape;
  std::complex<float> fourfold;
  float outer_ink = 1e-3F;
  for (const cv::Point at : thing.pixels) {
    const cv::Point2f from_middle = (cv::Point2f(at) - outline.middle) / radius;
    const float distance = std::sqrt(from_middle.dot(from_middle));
    if (distance > kEdges.back()) continue;
    const float ink = std::clamp(scene.contrast(at).dot(axis), -1.0F, kMostInk);
    int ring = 0;
    while (ring < Appearance::kRings - 1 && distance > kEdges[ring + 1]) ++ring;
    shape[ring] += ink;
    if (ring == 0) continue;
    const std::complex<float> direction(from_middle.x / distance, from_middle.y / distance);
    fourfold += ink * (direction * direction) * (direction * direction);
    outer_ink += std::abs(ink);
  }
  float densest = 1e-3F;
  for (int ring = 0; ring < Appearance::kRings; ++ring) {
    shape[ring] /= outline.area_px * (square(kEdges[ring + 1]) - square(kEdges[ring]));
    densest = std::max(densest, std::abs(shape[ring]));
  }
  shape /= densest;
  shape[Appearance::kRings] = std::abs(fourfold) / outer_ink;

  shape[Appearance::kRings + 2] = outline.elongation;
  return shape;
}

float openness_of(const Scene& scene, const Contrast& axis, const Outline& outline) {
  // The colour goes on beyond the outline where a pixel has much of its strength and nearly its direction.
  constexpr float kLeastInkBeyond = 0.55F;
  constexpr float kLeastCosineBeyond = 0.9F;
  constexpr float kBeyondPx = 4;
  const cv::Rect whole({}, scene.contrast.size());
  int probes = 0;
  int open = 0;
  cv::Point2f from = outline.hull.back();
  for (const cv::Point2f to : outline.hull) {
    const float side = std::hypot(to.x - from.x, to.y - from.y);
    const cv::Point2f along = (to - from) / side;
    for (int step = 0; step < cvRound(side); ++step, ++probes) {
      const cv::Point at = from + along * step + cv::Point2f(along.y, -along.x) * kBeyondPx - cv::Point2f(0.5F, 0.5F);
      if (!whole.contains(at)) continue;
      const Contrast& beyond = scene.contrast(at);
      const float ink = beyond.dot(axis);
      if (ink > kLeastInkBeyond && ink > kLeastCosineBeyond * length(beyond) * length(axis)) ++open;
    }
    from = to;
  }
  return static_cast<float>(open) / static_cast<float>(probes);
}

float sharpness_of(const Scene& scene, const Contrast& axis, const std::vector<cv::Point>& body) {
  constexpr float kLeastRiseInInk = 0.5F;
  constexpr int kStepPx = 2;
  const cv::Rect inner(kStepPx, kStepPx, scene.contrast.cols - 2 * kStepPx, scene.contrast.rows - 2 * kStepPx);
  const auto sharp = std::ranges::count_if(body, [&](cv::Point at) {
    const auto rise = [&](cv::Point step) { return (scene.contrast(at + step) - scene.contrast(at - step)).dot(axis); };
    return inner.contains(at) && square(rise({kStepPx, 0})) + square(rise({0, kStepPx})) > square(kLeastRiseInInk);
  });
  return static_cast<float>(sharp) / std::sqrt(static_cast<float>(body.size()));
}

}  // namespace

Appearance appearance_of(const Scene& scene, const Thing& thing) {
  constexpr float kLeastInkOfBody = 0.4F;
  // Thinness is 0 for a thing that fills this share of its outline, and rises to 1 as the share falls by the range.
  constexpr float kFillOfSolid = 0.75F;
  constexpr float kFillRange = 0.3F;

  Appearance appearance{.colour = main_colour(scene, thing)};
  // A pixel's ink is its contrast along this axis: 1 for the thing's own colour, 0 for the background.
  const Contrast axis = appearance.colour / std::max(appearance.colour.dot(appearance.colour), 1e-6F);
  // Without its shadow and its blurred rim, a piece has the same size in any light.
  std::vector<cv::Point> body = thing.pixels;
  std::erase_if(body, [&](cv::Point at) { return scene.contrast(at).dot(axis) < kLeastInkOfBody; });
  if (body.empty()) body = thing.pixels;
  for (const cv::Point at : body) appearance.raw_colour += cv::Vec3f(scene.view.colours(at));
  appearance.raw_colour /= static_cast<float>(body.size());

  const Outline outline = outline_of(body);
  const cv::Scalar middle = cv::mean(body);
  appearance.middle = cv::Point2d(middle[0], middle[1]);
  appearance.area = static_cast<float>(body.size()) / (kCellPx * kCellPx);
  appearance.extent = outline.area_px / (kCellPx * kCellPx);
  appearance.shape = shape_of(scene, thing, axis, outline);
  appearance.shape[Appearance::kRings + 1] = std::log(appearance.area / appearance.extent);
  appearance.thinness = std::clamp((kFillOfSolid - appearance.area / appearance.extent) / kFillRange, 0.0F, 1.0F);
  appearance.openness = openness_of(scene, axis, outline);
  appearance.sharpness = sharpness_of(scene, axis, body);
  return appearance;
}

Difference difference(const Appearance& thing, const Appearance& example) {
  // Two pieces of one kind usually differ by this much. Size and depth are logarithms of ratios, and hue is an angle.
  constexpr float kUsualGrowth = 0.25F;
  constexpr float kUsualShrinkage = 0.45F;
  constexpr float kMoreGrowthIfThin = 0.25F;
  constexpr float kUsualHueAngle = 0.15F;
  constexpr float kHueNoiseContrast = 0.03F;
  constexpr float kUsualDepthChange = 0.22F;
  constexpr float kMoreDepthIfThin = 0.25F;

  // Two pieces of one kind usually differ by this much in each part of their shape.
  const Appearance::Shape usual_shape(0.25F, 0.25F, 0.25F, 0.25F, 0.25F, 0.2F, 0.4F, 0.35F);
  const float depth = std::max(length(thing.colour), 1e-3F);
  const float example_depth = std::max(length(example.colour), 1e-3F);
  const float angle = length(thing.colour / depth - example.colour / example_depth);
  // A piece may be partly hidden or stand on edge, so smaller is less strange than larger.
  const float growth = std::log(thing.extent / example.extent);
  const float usual_growth = (growth > 0 ? kUsualGrowth : kUsualShrinkage) + kMoreGrowthIfThin * example.thinness;

  Difference result{
      .hue = square(angle / (kUsualHueAngle + kHueNoiseContrast / std::min(depth, example_depth))),
      .depth = square(std::log(depth / example_depth) / (kUsualDepthChange + kMoreDepthIfThin * example.thinness)),
      .size = square(growth / usual_growth)};
  for (int part = 0; part < Appearance::Shape::channels; ++part) {
    result.shape += square((thing.shape[part] - example.shape[part]) / usual_shape[part]);
  }
  return result;
}

}  // namespace ttt::vision
