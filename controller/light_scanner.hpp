#pragma once

#include <functional>
#include <optional>

#include "controller/board_scanner.hpp"
#include "controller/cell_looks.hpp"
#include "controller/reference_keeper.hpp"
#include "hal/clock.hpp"

namespace ttt::controller {

/// Sees with the light sensor on the head. docs/light.md explains each check.
class LightScanner : public BoardScanner {
 public:
  /// `time_left` returns how long the turn may still take. Without it there is no limit.
  LightScanner(motion::SensorCarrier& mechanism, const vision::LightRules& rules, SensorBuild build = {},
               std::function<hal::Milliseconds()> time_left = hal::Milliseconds::max);

  void take_position() override;
  void calibrate() override;
  [[nodiscard]] vision::BoardReading scan() override;
  [[nodiscard]] bool piece_on_platform() override;
  [[nodiscard]] bool can_judge_platform() const override;
  [[nodiscard]] bool sees_piece_to(motion::Mechanism& mechanism, const motion::Geometry& geometry,
                                   game::Cell cell) override;
  [[nodiscard]] std::string_view needs_to_see_carry() const override {
    return "that the guide tiles are in their places and out of shadow";
  }
  [[nodiscard]] bool wants_glance_at_drop() const override { return true; }
  [[nodiscard]] bool piece_landed_in(game::Cell cell, std::span<const hal::LightReading> glances) override;
  [[nodiscard]] std::optional<vision::LightScan> light_scan() const override { return scan_; }

 private:
  [[nodiscard]] const vision::References& references() const { return keeper_.references(); }

  /// Reads every cell, and the doubtful ones again. Like the next three, it returns false if the sensor has drifted
  /// since the references were read, or the head is not in its place.
  [[nodiscard]] bool read_board();
  /// The first of two readings is followed by fewer checks.
  [[nodiscard]] bool read_cells(game::CellSet cells, motion::Pace pace, bool first_of_two = false);
  /// Looks again at what is in doubt, and proves the head's place.
  [[nodiscard]] bool finish_pass();
  /// Looks around the middle of a cell, and takes it for the outer piece if a look finds that.
  [[nodiscard]] bool seek_outer_piece(game::Cell cell);

  /// Makes the scan from the looks so far, and doubts whatever a shadow could have faked.
  void weigh_looks();
  void doubt(game::Cell cell);
  [[nodiscard]] game::CellSet doubtful() const;
  [[nodiscard]] bool platform_proves_place() const;
  /// Throws a refusal if the lamp or the room explains why the board could not be read.
  void name_cause_of_doubt() const;
  [[nodiscard]] bool shows_piece(hal::LightReading platform) const;

  motion::SensorCarrier& mechanism_;
  vision::LightRules rules_;
  SensorBuild build_;
  std::function<hal::Milliseconds()> time_left_;
  ReferenceKeeper keeper_;
  CellLooks looks_;
  /// This followed the cells that were read last.
  DriftWitness witness_;
  std::optional<vision::LightScan> scan_;
  /// The last reading had a piece that may be the other side's, in a shadow.
  bool sides_in_doubt_ = false;
  /// In some reading of this turn, a shadow could have faked a piece or hidden one.
  bool room_too_bright_ = false;
  std::optional<hal::LightReading> platform_;
};

/// Takes the board from a photograph, and checks the platform and the drop with the light sensor.
class PhotographEyes : public LightScanner {
 public:
  PhotographEyes(motion::SensorCarrier& mechanism, const vision::LightRules& rules, SensorBuild build,
                 const vision::BoardReading& reading)
      : LightScanner(mechanism, rules, build), reading_(reading) {}

  // The head only moves once there is a piece to fetch.
  void take_position() override {}
  void calibrate() override {}
  [[nodiscard]] vision::BoardReading scan() override { return reading_; }
  [[nodiscard]] bool piece_on_platform() override;

 private:
  vision::BoardReading reading_;
};

}  // namespace ttt::controller
