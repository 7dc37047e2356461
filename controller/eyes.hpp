#pragma once

#include <optional>

#include "vision/light/classify.hpp"
#include "vision/reading.hpp"

namespace ttt::controller {

/// How the robot sees the table, for one turn. Eyes may move the trolley, and throw a refusal or a fault.
class Eyes {
 public:
  virtual ~Eyes() = default;

  /// Homes the head and takes it to where looking begins.
  virtual void take_position() = 0;
  virtual void calibrate() = 0;
  /// A cell that stays doubtful is left unread.
  [[nodiscard]] virtual vision::BoardReading scan() = 0;

  [[nodiscard]] virtual bool piece_on_platform() = 0;
  /// Whether the robot's piece has landed in `cell`. The order to open the pliers there is queued on the trolley and
  /// not yet run, so that it can share a leg with the look.
  [[nodiscard]] virtual bool piece_landed_in(game::Cell cell) = 0;

  /// The light readings of the board so far, if these eyes took any.
  [[nodiscard]] virtual std::optional<vision::LightScan> light_scan() const { return std::nullopt; }
};

}  // namespace ttt::controller
