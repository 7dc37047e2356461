#include "vision/camera/mark_net.hpp"

#include <opencv2/imgproc.hpp>

namespace ttt::vision::mark_net {

namespace {

/// Contrasts well above these are compressed, so that pencil and marker look much alike.
constexpr float kFaintStroke = 0.05F;
constexpr float kFaintEdge = 0.2F;
/// This is taken off the first channel, to bring its mean near to zero.
constexpr float kUsualStrokeFeature = 0.5F;

}  // namespace

float stroke_contrast(float feature) { return kFaintStroke * std::expm1(feature + kUsualStrokeFeature); }

cv::Mat2f features_of(const cv::Mat1f& grey, bool pale_ink) {
  constexpr float kBlackLevel = 8;
  constexpr int kWiderThanStrokePx = 7;
  constexpr int kSurroundingsPx = 15;

  // In logarithms, a stroke has the same contrast in light and in shade.
  cv::Mat1f level;
  cv::log(grey + kBlackLevel, level);
  if (pale_ink) level *= -1;
  cv::Mat1f strokes;
  cv::morphologyEx(level, strokes, cv::MORPH_BLACKHAT, cv::Mat1b(kWiderThanStrokePx, kWiderThanStrokePx, 1));
  cv::log(strokes / kFaintStroke + 1, strokes);
  cv::Mat1f surroundings;
  cv::blur(level, surroundings, {kSurroundingsPx, kSurroundingsPx});
  cv::Mat2f features(grey.size());
  for (int y = 0; y < grey.rows; ++y) {
    for (int x = 0; x < grey.cols; ++x) {
      const float edge = level(y, x) - surroundings(y, x);
      features(y, x) = {strokes(y, x) - kUsualStrokeFeature, 2 * edge / (std::abs(edge) + kFaintEdge)};
    }
  }
  return features;
}

Eigen::Vector4f Pass::run(const Weights& weights, const cv::Mat2f& window) {
  const cv::Mat whole = window.clone();
  const auto* input = whole.ptr<float>();
  for (std::size_t at = 0; at < kLayers.size(); ++at) {
    const Layer& layer = kLayers[at];
    patches[at].resize(layer.taps() + 1, Eigen::Index{layer.output_px()} * layer.output_px());
    patches[at].bottomRows(1).setOnes();
    for_each_run(layer,
                 [&](int from, int to, int count) { std::copy_n(input + from, count, patches[at].data() + to); });
    outputs[at].noalias() = weights[at] * patches[at];
    if (at + 1 < kLayers.size()) outputs[at] = outputs[at].cwiseMax(0);
    input = outputs[at].data();
  }
  const Eigen::Vector4f scores = outputs.back();
  const Eigen::Vector4f odds = (scores.array() - scores.maxCoeff()).exp();
  return odds / odds.sum();
}

}  // namespace ttt::vision::mark_net
