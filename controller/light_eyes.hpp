#pragma once

#include "controller/eyes.hpp"
#include "motion/trolley.hpp"

namespace ttt::controller {

/// Sees with the light sensor on the head.
class LightEyes : public Eyes {
 public:
  LightEyes(motion::Trolley& trolley, const vision::LightRules& rules)
      : trolley_(trolley), layout_(trolley.machine().layout), rules_(rules) {}

  void take_position() override;
  void calibrate() override;
  [[nodiscard]] vision::BoardReading scan() override;
  [[nodiscard]] bool piece_on_platform() override;
  [[nodiscard]] bool piece_landed_in(game::Cell cell) override;
  [[nodiscard]] std::optional<vision::LightScan> light_scan() const override { return scan_; }

 private:
  enum class Pace { kInPassing, kAtRest };

  /// Returns false if the room's light changed during a reading, or if two references look alike.
  [[nodiscard]] bool read_references(Pace pace);
  void calibrate_at_rest();
  /// Reads every cell, and the doubtful ones again. Returns false if the sensor drifted or the head lost its place.
  [[nodiscard]] bool read_board();
  /// Since the references were read. If not, they too may have been read in the wrong places.
  [[nodiscard]] bool kept_its_place() const { return trolley_.recoveries() == recoveries_at_calibration_; }
  [[nodiscard]] bool shows_piece(hal::Look platform) const;
  [[nodiscard]] bool covers_sensor(hal::Look look, double most_bare) const;
  /// One look on the way home. False means only that it does not prove the drop.
  [[nodiscard]] bool glance_at_drop(game::Cell cell);
  [[nodiscard]] bool inspect_drop(game::Cell cell);
  /// Diagonally, as far as the rails go.
  [[nodiscard]] motion::Station beside(motion::Station station, int pegs) const;
  /// Returns false if the sensor has drifted since the references were read.
  [[nodiscard]] bool read_cells(game::CellSet cells, Pace pace);
  void queue_look(motion::Station place, Pace pace);
  /// By the shortest route that goes on to look at `then`. Returns the order, as indices into `places`.
  [[nodiscard]] std::vector<std::size_t> queue_looks(std::span<const motion::Station> places, motion::Station then,
                                                     Pace pace);

  motion::Trolley& trolley_;
  const motion::Layout& layout_;
  vision::LightRules rules_;
  vision::References references_;
  hal::Look robot_look_;
  int recoveries_at_calibration_ = 0;
  bool overshot_platform_ = false;
  std::optional<vision::LightScan> scan_;
  std::optional<hal::Look> platform_;
};

/// Takes the board from a photograph, and checks the platform and the drop with the light sensor.
class PhotographEyes : public LightEyes {
 public:
  PhotographEyes(motion::Trolley& trolley, const vision::LightRules& rules, const vision::BoardReading& reading)
      : LightEyes(trolley, rules), reading_(reading) {}

  // The head only moves once there is a piece to fetch.
  void take_position() override {}
  void calibrate() override {}
  [[nodiscard]] vision::BoardReading scan() override { return reading_; }
  [[nodiscard]] bool piece_on_platform() override;

 private:
  vision::BoardReading reading_;
};

}  // namespace ttt::controller
