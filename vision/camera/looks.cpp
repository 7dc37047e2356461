#include "vision/camera/looks.hpp"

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

/// The median of the stronger half, which leaves out the blurred rim, the shadow and any highlight.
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
  return {cv::Point2d(moments.m10 / moments.m00 - 0.5, moments.m01 / moments.m00 - 0.5),
          static_cast<float>(moments.m00), static_cast<float>(std::log((spread + skew) / (spread - skew)) / 2)};
}

Looks::Shape shape_of(const Scene& scene, const Thing& thing, const Contrast& colour, const Outline& outline) {
  // The outer edge of each ring, where the outline's radius is 1.
  constexpr std::array<float, Looks::kRings + 1> kEdges{0, 0.3F, 0.55F, 0.78F, 1, 1.3F};
  const float radius = std::sqrt(outline.area_px / std::numbers::pi_v<float>);
  const Contrast axis = colour / std::max(colour.dot(colour), 1e-6F);
  Looks::Shape shape;
  std::complex<float> fourfold;
  float outer_ink = 1e-3F;
  for (const cv::Point at : thing.pixels) {
    const cv::Point2f from_middle = (cv::Point2f(at) - outline.middle) / radius;
    const float distance = std::sqrt(from_middle.dot(from_middle));
    const float ink = std::clamp(scene.contrast(at).dot(axis), -1.0F, 1.1F);
    int ring = 0;
    while (ring < Looks::kRings - 1 && distance > kEdges[ring + 1]) ++ring;
    shape[ring] += ink;
    if (ring == 0) continue;
    const std::complex<float> direction(from_middle.x / distance, from_middle.y / distance);
    fourfold += ink * (direction * direction) * (direction * direction);
    outer_ink += std::abs(ink);
  }
  float densest = 1e-3F;
  for (int ring = 0; ring < Looks::kRings; ++ring) {
    shape[ring] /= outline.area_px * (square(kEdges[ring + 1]) - square(kEdges[ring]));
    densest = std::max(densest, std::abs(shape[ring]));
  }
  shape /= densest;
  shape[Looks::kRings] = std::abs(fourfold) / outer_ink;
  shape[Looks::kRings + 1] = std::log(static_cast<float>(thing.pixels.size()) / outline.area_px);
  shape[Looks::kRings + 2] = outline.elongation;
  return shape;
}

}  // namespace

Looks looks_of(const Scene& scene, const Thing& thing) {
  const Outline outline = outline_of(thing.pixels);
  Looks looks{
      .colour = main_colour(scene, thing), .area = thing.area(), .extent = outline.area_px / (kCellPx * kCellPx)};
  looks.shape = shape_of(scene, thing, looks.colour, outline);
  looks.thinness = std::clamp((0.75F - looks.area / looks.extent) / 0.3F, 0.0F, 1.0F);
  return looks;
}

Difference difference(const Looks& thing, const Looks& example) {
  const Looks::Shape usual_shape(0.25F, 0.25F, 0.25F, 0.25F, 0.25F, 0.2F, 0.4F, 0.35F);
  const float depth = std::max(length(thing.colour), 1e-3F);
  const float example_depth = std::max(length(example.colour), 1e-3F);
  const float angle = length(thing.colour / depth - example.colour / example_depth);
  // A piece may be partly hidden or stand on edge, so smaller is less strange than larger.
  const float growth = std::log(thing.extent / example.extent);
  const float usual_growth = (growth > 0 ? 0.25F : 0.45F) + 0.25F * example.thinness;

  Difference result{.hue = square(angle / (0.15F + 0.03F / std::min(depth, example_depth))),
                    .depth = square(std::log(depth / example_depth) / (0.22F + 0.25F * example.thinness)),
                    .size = square(growth / usual_growth)};
  for (int part = 0; part < Looks::Shape::channels; ++part) {
    result.shape += square((thing.shape[part] - example.shape[part]) / usual_shape[part]);
  }
  return result;
}

}  // namespace ttt::vision
