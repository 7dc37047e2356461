#pragma once

#include <span>
#include <string_view>

#include "vision/camera/calibration.hpp"

namespace ttt::vision {

/// A change of the kind that a room or a camera makes between the calibration and a game, for testing the reader.
struct Alteration {
  std::string_view name;
  void (*apply)(hal::Image& image, Corners& corners);
};

[[nodiscard]] std::span<const Alteration> alterations();

}  // namespace ttt::vision
