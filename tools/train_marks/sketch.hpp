#pragma once

#include <optional>

#include "vision/camera/mark_net.hpp"

namespace ttt::training {

/// An invented photograph of a hand-drawn board, as the network sees it.
struct Sketch {
  cv::Mat1f grey;
  /// A cell has no label if it is so nearly hidden that either answer would be fair.
  std::array<std::optional<vision::mark_net::Kind>, 9> labels;
};

[[nodiscard]] Sketch draw_sketch(cv::RNG& random);

}  // namespace ttt::training
