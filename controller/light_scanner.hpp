#pragma once

#include <array>
#include <functional>
#include <vector>

#include "controller/board_scanner.hpp"
#include "controller/drop_evidence.hpp"
#include "hal/clock.hpp"
#include "motion/mechanism_config.hpp"

namespace ttt::controller {

/// This is what a scanner must know of how the robot is built. MechanismConfig describes each field.
struct SensorBuild {
  bool has_own_light = false;
  bool reads_in_passing = true;
  bool feels_its_place = true;
  bool homes_itself = false;
  bool feels_its_home = true;
  bool reads_twice = false;
  bool feels_a_slip = true;

  [[nodiscard]] static SensorBuild of(const motion::MechanismConfig& config) {
    return {config.has_own_light(),  config.reads_in_passing(), config.feels_its_place(), config.homes_itself(),
            config.feels_its_home(), config.reads_twice(),      config.feels_a_slip()};
  }
};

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
  /// Returns whether every place must be read at rest, and the landmarks after every scan.
  [[nodiscard]] bool needs_care() const;
  /// Returns whether the head has kept its place since the references were read. If not, they too may have been read in
  /// the wrong places.
  [[nodiscard]] bool kept_its_place() const { return mechanism_.times_lost() == times_lost_at_calibration_; }
  [[nodiscard]] std::vector<motion::Sighting> look(const motion::Tour& tour);
  [[nodiscard]] hal::LightReading look_at(motion::Place place);

  /// Returns false if the room's light changed during a reading, or if two references look alike.
  [[nodiscard]] bool read_references(motion::Pace pace);
  void calibrate_at_rest();
  void require_light(const vision::References& seen) const;
  [[noreturn]] void give_up_place(std::string_view evidence);
  /// A head that feels nothing may have lost steps at any time, so it homes before it looks at something a second time.
  void suspect_lost_steps();

  /// The references alone cannot place a head that feels no slip: pieces on the board can stand in for them, and an
  /// arm's error of angle is small near its pivot. So it also reads the far corner of the guide, which nothing mimics.
  [[nodiscard]] std::vector<motion::Sighting> read_corner();
  /// Like landmarks_hold(), this throws if a second look fails too.
  [[nodiscard]] bool corner_holds(const std::vector<motion::Sighting>& sightings);
  /// Reads the two landmarks and the bare patch, in the roles of the three references.
  [[nodiscard]] vision::References read_landmarks();
  /// Returns whether the landmarks still read as the references did. Throws if they show that the head is lost.
  [[nodiscard]] bool landmarks_hold(const vision::References& landmarks);

  /// Reads every cell, and the doubtful ones again. Returns false if the sensor drifted or the head lost its place.
  [[nodiscard]] bool read_board();
  /// Returns false if the sensor has drifted since the references were read, or the head is not in its place. The first
  /// of two readings is followed by fewer checks.
  [[nodiscard]] bool read_cells(game::CellSet cells, motion::Pace pace, bool first_of_two = false);
  void note_cell(game::Cell cell, vision::LightValue look);
  void doubt(game::Cell cell);
  [[nodiscard]] bool platform_proves_place() const;
  /// Throws a refusal if the lamp or the room explains why the board could not be read.
  void name_cause_of_doubt() const;

  [[nodiscard]] bool shows_piece(hal::LightReading platform) const;
  [[nodiscard]] DropEvidence drop_evidence(bool inspecting) const;
  /// Returns whether the looks show the dropped piece, and the light has not changed so as to fake it.
  [[nodiscard]] bool confirms_drop(game::Cell cell, std::span<const hal::LightReading> looks, bool inspecting);
  [[nodiscard]] bool inspect_drop(game::Cell cell);

  motion::SensorCarrier& mechanism_;
  vision::LightRules rules_;
  SensorBuild build_;
  std::function<hal::Milliseconds()> time_left_;
  vision::References references_;
  /// These are the references without the push that a reading on the move gets from its approach.
  vision::References settled_;
  std::optional<vision::References> in_passing_;
  int times_lost_at_calibration_ = 0;
  std::optional<vision::LightScan> scan_;
  /// Where cells are read twice, these are the earlier looks at each cell since the references were read.
  std::array<std::vector<vision::LightValue>, game::kCells.size()> earlier_looks_;
  /// The last reading had a piece that may be the other side's, in a shadow.
  bool sides_in_doubt_ = false;
  /// In some reading of this turn, a shadow could have faked a piece or hidden one.
  bool room_too_bright_ = false;
  std::vector<hal::LightReading> looks_at_rest_;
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
