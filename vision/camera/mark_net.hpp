#pragma once

#include <Eigen/Core>
#include <opencv2/core.hpp>

#include <array>
#include <cstdint>

/// A small convolutional network that names the hand-drawn mark in a cell. `tools/train_marks` trains it.
namespace ttt::vision::mark_net {

/// The network sees a grey picture of the board and a quarter of a cell round it, at this scale.
constexpr int kCellWidthPx = 27;
constexpr int kRimPx = 7;
constexpr int kPicturePx = 3 * kCellWidthPx + 2 * kRimPx;
constexpr int kWindowPx = kCellWidthPx + 2 * kRimPx;

/// The rows of the network's answer. kOther is a hand, a scribble, glare, or a place with no board.
enum Kind : std::uint8_t { kBlank, kCross, kRing, kOther, kKinds };

/// A convolution without padding, over a square input. All but the last are followed by a rectifier.
struct Layer {
  int input_px;
  int inputs;
  int kernel_px;
  int stride_px;
  int outputs;

  [[nodiscard]] constexpr int output_px() const { return (input_px - kernel_px) / stride_px + 1; }
  [[nodiscard]] constexpr int taps() const { return kernel_px * kernel_px * inputs; }
};

constexpr std::array<Layer, 6> kLayers{{{kWindowPx, 2, 5, 2, 16},
                                        {19, 16, 3, 2, 32},
                                        {9, 32, 3, 1, 32},
                                        {7, 32, 3, 2, 32},
                                        {3, 32, 3, 1, 32},
                                        {1, 32, 1, 1, kKinds}}};

/// Each layer's matrix has a row for each output, a column for each tap, and a last column for the bias.
using Weights = std::array<Eigen::MatrixXf, kLayers.size()>;

/// Prepares a picture, whose levels run from 0 to 255. The first channel is how much darker a pixel is than the paper
/// on both sides of it, in which the edge of a shadow does not show. The second keeps such edges.
[[nodiscard]] cv::Mat2f features_of(const cv::Mat1f& grey, bool pale_ink = false);

/// Converts a value of the first channel back to a contrast, which is the logarithm of a ratio of levels.
[[nodiscard]] float stroke_contrast(float feature);

/// The part of the picture from which a cell is judged. Cells count from 0.
[[nodiscard]] inline cv::Rect window_of(int cell) {
  return {cell % 3 * kCellWidthPx, cell / 3 * kCellWidthPx, kWindowPx, kWindowPx};
}

/// Calls `visit` for each run of values that a layer's kernel covers, with the run's offsets in the layer's input and
/// in its matrix of patches.
template <typename Visit>
void for_each_run(const Layer& layer, Visit visit) {
  const int run = layer.kernel_px * layer.inputs;
  int patch_at = 0;
  for (int y = 0; y < layer.output_px(); ++y) {
    for (int x = 0; x < layer.output_px(); ++x, ++patch_at) {
      for (int row = 0; row < layer.kernel_px; ++row, patch_at += run)
        visit(((y * layer.stride_px + row) * layer.input_px + x * layer.stride_px) * layer.inputs, patch_at, run);
    }
  }
}

/// One pass through the network. It keeps what each layer took and gave, with a column for each place.
struct Pass {
  std::array<Eigen::MatrixXf, kLayers.size()> patches;
  std::array<Eigen::MatrixXf, kLayers.size()> outputs;

  /// Returns the probability of each Kind.
  Eigen::Vector4f run(const Weights& weights, const cv::Mat2f& window);
};

}  // namespace ttt::vision::mark_net
