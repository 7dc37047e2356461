// Trains the network that reads hand-drawn marks, on invented boards alone, and prints vision/camera/mark_weights.inc.

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

#include "tools/train_marks/sketch.hpp"

namespace ttt::training {
namespace {

namespace net = vision::mark_net;
using Eigen::MatrixXf;

net::Weights zeros() {
  net::Weights weights;
  for (std::size_t at = 0; at < weights.size(); ++at)
    weights[at].setZero(net::kLayers[at].outputs, net::kLayers[at].taps() + 1);
  return weights;
}

net::Weights random_weights(cv::RNG& random) {
  net::Weights weights = zeros();
  for (MatrixXf& layer : weights) {
    const double deviation = std::sqrt(2.0 / static_cast<double>(layer.cols()));
    for (float& weight : layer.reshaped()) weight = static_cast<float>(random.gaussian(deviation));
  }
  return weights;
}

/// Adds to `gradient` what one pass contributes, given the slope of the loss at the network's last layer.
void propagate_back(const net::Weights& weights, const net::Pass& pass, MatrixXf slope, net::Weights& gradient) {
  for (std::size_t at = weights.size(); at-- > 0;) {
    gradient[at].noalias() += slope * pass.patches[at].transpose();
    if (at == 0) return;
    const MatrixXf by_patch = weights[at].transpose() * slope;
    const MatrixXf& input = pass.outputs[at - 1];
    slope.setZero(input.rows(), input.cols());
    net::for_each_run(net::kLayers[at], [&](int in_input, int in_patches, int count) {
      Eigen::VectorXf::Map(slope.data() + in_input, count) += Eigen::VectorXf::Map(by_patch.data() + in_patches, count);
    });
    slope = (input.array() > 0).select(slope, 0);
  }
}

/// The optimiser AdamW.
struct Adam {
  net::Weights mean = zeros();
  net::Weights square = zeros();

  void step(net::Weights& weights, const net::Weights& gradient, float rate) {
    constexpr float kDecay = 0.03F;
    for (std::size_t at = 0; at < weights.size(); ++at) {
      mean[at] += 0.1F * (gradient[at] - mean[at]);
      square[at] += 0.01F * (gradient[at].cwiseAbs2() - square[at]);
      weights[at].array() -=
          rate * (mean[at].array() / (square[at].array().sqrt() + 1e-6F) + kDecay * weights[at].array());
    }
  }
};

net::Weights train(int steps) {
  constexpr int kBoardsPerStep = 6;
  constexpr int kStepsPerReport = 500;
  constexpr double kWarmUpSteps = 150;
  constexpr double kHighestRate = 0.003;
  // A cell that is already this surely right teaches too little to be worth the way back.
  constexpr float kLearned = 0.995F;

  cv::RNG random(1);
  net::Weights weights = random_weights(random);
  Adam adam;
  net::Pass pass;
  Eigen::Matrix4i confusion = Eigen::Matrix4i::Zero();
  for (int step = 1; step <= steps; ++step) {
    net::Weights gradient = zeros();
    for (int board = 0; board < kBoardsPerStep; ++board) {
      const Sketch sketch = draw_sketch(random);
      const cv::Mat2f features = net::features_of(sketch.grey);
      for (int cell = 0; cell < 9; ++cell) {
        const std::optional<net::Kind> label = sketch.labels[cell];
        if (!label) continue;
        const Eigen::Vector4f answer = pass.run(weights, features(net::window_of(cell)));
        int best = 0;
        answer.maxCoeff(&best);
        ++confusion(*label, best);
        if (answer[*label] < kLearned) propagate_back(weights, pass, answer - Eigen::Vector4f::Unit(*label), gradient);
      }
    }
    adam.step(weights, gradient,
              static_cast<float>(kHighestRate * std::min(step / kWarmUpSteps, 1 - 1.0 * step / steps)));
    if (step % kStepsPerReport != 0) continue;
    // Every board is new, so this is a figure for boards that the network has not seen.
    fmt::print(stderr, "Step {}: {:.2f}% of cells right.\n", step, 100.0 * confusion.trace() / confusion.sum());
    confusion.setZero();
  }
  return weights;
}

/// Prints each row of each layer as a scale in millionths, followed by its weights as multiples of that scale.
void print(const net::Weights& weights, int steps) {
  constexpr float kLevels = 127;
  fmt::print("// This is the output of `train_marks {}`. Do not edit it.\n", steps);
  for (const MatrixXf& layer : weights) {
    for (const auto& row : layer.rowwise()) {
      const int millionths = cvCeil(1e6F * row.cwiseAbs().maxCoeff() / kLevels) + 1;
      fmt::print("{},", millionths);
      for (const float weight : row) fmt::print("{},", cvRound(1e6F * weight / static_cast<float>(millionths)));
      fmt::print("\n");
    }
  }
}

}  // namespace
}  // namespace ttt::training

int main(int count, char** arguments) {
  const int steps = count == 2 ? static_cast<int>(std::strtol(arguments[1], nullptr, 10)) : 0;
  if (steps <= 0) {
    std::fputs("Usage: train_marks STEPS > vision/camera/mark_weights.inc\n", stderr);
    return 2;
  }
  cv::setNumThreads(0);
  ttt::training::print(ttt::training::train(steps), steps);
}
