#pragma once

#include <optional>
#include <string>

#include "controller/config/config.hpp"
#include "vision/camera/calibration.hpp"
#include "vision/reading.hpp"

namespace ttt::replay {

/// A turn may take its board from a photograph, which is recorded with all that is needed to read it again.
struct Photograph {
  /// These are the file's name and its bytes.
  std::string name;
  std::string bytes;
  vision::Calibration calibration;
  std::optional<vision::Corners> corners;

  /// A board that is not found has nine unread cells, with a warning. Throws if the file is no picture.
  [[nodiscard]] vision::BoardReading read(const controller::Config& config) const;
};

}  // namespace ttt::replay
