#pragma once

#include <optional>
#include <span>

#include "hal/core/leg.hpp"
#include "motion/mechanism.hpp"
#include "vision/light/classify.hpp"
#include "vision/reading.hpp"

namespace ttt::controller {

/// How the robot sees the table, for one turn. BoardScanner may ask the mechanism to look at places or to get out of
/// the way, and may throw a refusal or a fault.
class BoardScanner {
 public:
  virtual ~BoardScanner() = default;

  /// Homes the head and takes it to where looking begins.
  virtual void take_position() = 0;
  virtual void calibrate() = 0;
  /// Reads the board. A cell that stays doubtful is left unread.
  [[nodiscard]] virtual vision::BoardReading scan() = 0;

  [[nodiscard]] virtual bool piece_on_platform() = 0;
  /// Returns false if a robot's piece may look like the bare platform to this scanner.
  [[nodiscard]] virtual bool can_judge_platform() const { return true; }
  /// Takes the head to `cell` with its piece, and returns whether it was seen to get there.
  [[nodiscard]] virtual bool sees_piece_to(motion::Mechanism& mechanism, const motion::Geometry& geometry,
                                           game::Cell cell) = 0;
  /// Returns what that depends on, in words that follow "Check".
  [[nodiscard]] virtual std::string_view needs_to_see_carry() const = 0;
  /// Returns whether this scanner wants light readings of the cell, taken as the head leaves it after the drop.
  [[nodiscard]] virtual bool wants_glance_at_drop() const = 0;
  /// Returns whether the robot's piece has landed in `cell`. The head is parked by now. `glances` are those readings,
  /// if they were wanted.
  [[nodiscard]] virtual bool piece_landed_in(game::Cell cell, std::span<const hal::LightReading> glances) = 0;

  /// Returns the light readings of the board so far, if this scanner took any.
  [[nodiscard]] virtual std::optional<vision::LightScan> light_scan() const { return std::nullopt; }
};

}  // namespace ttt::controller
