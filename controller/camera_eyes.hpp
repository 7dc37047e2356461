#pragma once

#include <functional>

#include "controller/eyes.hpp"
#include "controller/turn.hpp"
#include "motion/trolley.hpp"
#include "vision/camera/live.hpp"

namespace ttt::controller {

/// Sees the whole table at once, with the head parked out of the way. It needs no light sensor.
class CameraEyes : public Eyes {
 public:
  /// `hardware` must have a camera and its calibration.
  CameraEyes(const Hardware& hardware, motion::Trolley& trolley, const CameraConfig& config);

  void take_position() override;
  /// The references are in the same picture as the board, so this is the look that scan() reports.
  void calibrate() override;
  [[nodiscard]] vision::BoardReading scan() override { return sight_.board.reading; }
  [[nodiscard]] bool piece_on_platform() override;
  [[nodiscard]] bool piece_landed_in(game::Cell cell) override;

  /// Whether the last look could tell a supplied platform from an empty one.
  [[nodiscard]] bool sees_platform() const { return sight_.platform_supplied.has_value(); }

 private:
  /// Looks until `enough` is true of the sight, or patience runs out: a hand may be on its way out of the picture.
  void look_until(const std::function<bool()>& enough);
  void look(hal::Milliseconds deadline);
  [[nodiscard]] hal::Image still_frame(hal::Milliseconds deadline);

  Hardware hardware_;
  motion::Trolley& trolley_;
  const CameraConfig& config_;
  /// Given by the config, or else where the board was last found in this turn.
  std::optional<vision::Corners> corners_;
  vision::TableSight sight_;
};

}  // namespace ttt::controller
