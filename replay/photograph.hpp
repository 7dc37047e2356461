#pragma once

#include <optional>
#include <string>

#include "vision/camera/calibration.hpp"
#include "vision/reading.hpp"

namespace ttt::replay {

/// A photograph that a turn takes its board from, as it is recorded.
struct Photograph {
  /// The file's name and its bytes.
  std::string name;
  std::string bytes;
  vision::Calibration calibration;
  std::optional<vision::Corners> corners;

  /// A board that is not found has nine unread cells, with a warning. Throws if the file is no picture.
  [[nodiscard]] vision::BoardReading read() const;
};

}  // namespace ttt::replay
