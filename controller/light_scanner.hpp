#pragma once

#include "controller/board_scanner.hpp"
#include "motion/mechanism.hpp"

namespace ttt::controller {

/// Sees with the light sensor on the head.
class LightScanner : public BoardScanner {
 public:
  LightScanner(motion::SensorCarrier& mechanism, const vision::LightRules& rules)
      : mechanism_(mechanism), rules_(rules) {}

  void take_position() override;
  void calibrate() override;
  [[nodiscard]] vision::BoardReading scan() override;
  [[nodiscard]] bool piece_on_platform() override;
  [[nodiscard]] bool wants_glance_at_drop() const override { return true; }
  [[nodiscard]] bool piece_landed_in(game::Cell cell, std::optional<hal::LightReading> glance) override;
  [[nodiscard]] std::optional<vision::LightScan> light_scan() const override { return scan_; }

 private:
  /// Returns false if the room's light changed during a reading, or if two references look alike.
  [[nodiscard]] bool read_references(motion::Pace pace);
  void calibrate_at_rest();
  /// Reads every cell, and the doubtful ones again. Returns false if the sensor drifted or the head lost its place.
  [[nodiscard]] bool read_board();
  /// Returns whether the head has kept its place since the references were read. If not, they too may have been read in
  /// the wrong places.
  [[nodiscard]] bool kept_its_place() const { return mechanism_.times_lost() == times_lost_at_calibration_; }
  [[nodiscard]] bool shows_piece(hal::LightReading platform) const;
  [[nodiscard]] bool covers_sensor(hal::LightReading look, double most_bare) const;
  [[nodiscard]] bool inspect_drop(game::Cell cell);
  /// Returns false if the sensor has drifted since the references were read.
  [[nodiscard]] bool read_cells(game::CellSet cells, motion::Pace pace);

  motion::SensorCarrier& mechanism_;
  vision::LightRules rules_;
  vision::References references_;
  hal::LightReading robot_look_;
  int times_lost_at_calibration_ = 0;
  std::optional<vision::LightScan> scan_;
  std::optional<hal::LightReading> platform_;
};

/// Takes the board from a photograph, and checks the platform and the drop with the light sensor.
class PhotographEyes : public LightScanner {
 public:
  PhotographEyes(motion::SensorCarrier& mechanism, const vision::LightRules& rules, const vision::BoardReading& reading)
      : LightScanner(mechanism, rules), reading_(reading) {}

  // The head only moves once there is a piece to fetch.
  void take_position() override {}
  void calibrate() override {}
  [[nodiscard]] vision::BoardReading scan() override { return reading_; }
  [[nodiscard]] bool piece_on_platform() override;

 private:
  vision::BoardReading reading_;
};

}  // namespace ttt::controller
