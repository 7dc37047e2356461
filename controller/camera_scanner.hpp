#pragma once

#include <functional>

#include "controller/board_scanner.hpp"
#include "controller/turn.hpp"
#include "motion/mechanism.hpp"
#include "vision/camera/live.hpp"

namespace ttt::controller {

/// The camera measures in cells from the board's top left corner, so the middle of cell 1 is at (0.5, 0.5).
[[nodiscard]] vision::Fixtures fixtures_of(const motion::Geometry& geometry);

/// Sees the whole table at once, with the head parked out of the way. It needs no light sensor.
class CameraScanner : public BoardScanner {
 public:
  /// `hardware` must have a camera and its calibration. MechanismConfig describes `feels_its_home`.
  CameraScanner(const Hardware& hardware, motion::Mechanism& mechanism, const motion::Geometry& geometry,
                const CameraConfig& config, bool feels_its_home = true);

  void take_position() override;
  /// The references are in the same picture as the board, so this takes the picture that scan() reports on.
  void calibrate() override;
  [[nodiscard]] vision::BoardReading scan() override { return sight_.board.reading; }
  [[nodiscard]] bool piece_on_platform() override;
  [[nodiscard]] bool sees_piece_to(motion::Mechanism& mechanism, const motion::Geometry& geometry,
                                   game::Cell cell) override;
  [[nodiscard]] std::string_view needs_to_see_carry() const override {
    return "that the pliers grip the piece and the camera can see it in them";
  }
  [[nodiscard]] bool wants_glance_at_drop() const override { return false; }
  [[nodiscard]] bool piece_landed_in(game::Cell cell, std::span<const hal::LightReading> glances) override;

  /// Returns whether the last look could tell a supplied platform from an empty one.
  [[nodiscard]] bool sees_platform() const { return sight_.platform_supplied.has_value(); }
  [[nodiscard]] const vision::TableSight& sight() const { return sight_; }

 private:
  /// Takes pictures until `enough` returns true or the time is up, because a hand may be on its way out of the picture.
  void look_until(const std::function<bool()>& enough);
  void look(hal::Milliseconds deadline);
  [[nodiscard]] hal::Image still_frame(hal::Milliseconds deadline);
  /// Throws a fault unless the picture changes as the head goes over the board. A head that is stuck there may hold a
  /// piece, which looks just like one that lies in a cell.
  void require_head_to_move();

  Hardware hardware_;
  motion::Mechanism& mechanism_;
  vision::Fixtures fixtures_;
  /// How far a dropped piece may be from the middle of its cell, in cells.
  double most_drop_error_;
  const CameraConfig& config_;
  bool feels_its_home_;
  /// The board's corners as the config gives them, or else as they were last found in this turn.
  std::optional<vision::Corners> corners_;
  vision::TableSight sight_;
};

}  // namespace ttt::controller
