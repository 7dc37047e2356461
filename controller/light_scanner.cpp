#include "controller/light_scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/log.hpp"
#include "controller/error_codes.hpp"
#include "controller/light_values.hpp"
#include "motion/error_codes.hpp"

namespace ttt::controller {
namespace {

using game::Piece;
using motion::Pace;
using motion::Place;
using motion::Sighting;

constexpr int kMostPasses = 3;
/// A reference is read again if the dark readings around it differ by more than this share of its gap.
constexpr double kMostReferenceUnrest = 0.7;
/// A fading sensor makes grey look like blue. A scan is void if the bare patch is off by this share of a gap.
constexpr double kMostDrift = 0.4;
/// A piece on the platform must read beyond its reference by at least this share of the gap to the baseplate.
constexpr double kLeastRaised = 0.22;
/// A dropped piece that leaves more than this share of the sensor's spot bare may be outside its cell.
constexpr double kMostBareAtAGlance = 0.17;
constexpr double kMostBareOnInspection = 0.22;

hal::LightReading light_at(const std::vector<Sighting>& sightings, Place place) {
  return std::ranges::find(sightings, place, &Sighting::place)->light;
}

}  // namespace

void LightScanner::take_position() { mechanism_.home(motion::kPlatform); }

void LightScanner::calibrate() {
  if (!read_references(Pace::kInPassing)) calibrate_at_rest();
}

void LightScanner::calibrate_at_rest() {
  // There are two tries, since a passing shadow spoils one reading as it comes and another as it goes.
  for (int tries = 0; tries < 2; ++tries) {
    if (read_references(Pace::kAtRest)) return;
  }
  const double strongest =
      std::max({std::abs(references_.robot), std::abs(references_.visitor), std::abs(references_.empty)});
  if (strongest < rules_.least_contrast) {
    throw fault(codes::kSensorBlind, "The light sensor reads the same with the lamp on as with it off.",
                "Plug in the sensor and the lamp, and see that the lamp lights while the pliers open.");
  }
  vision::require_contrast(references_, rules_);
  throw refusal(codes::kLightUnsteady, "The room's light kept changing while the references were read.",
                "Keep shadows and flashing lights off the table, then press Run again.");
}

bool LightScanner::read_references(Pace pace) {
  constexpr game::Cell kFirstOfScan{8};
  const std::vector<Sighting> sightings = mechanism_.look({.in_any_order = {{motion::kRobotReference, pace},
                                                                            {motion::kVisitorReference, pace},
                                                                            {motion::kEmptyReference, pace}},
                                                           .next_look = Place::of(kFirstOfScan)});
  times_lost_at_calibration_ = mechanism_.times_lost();

  const std::array seen{light_at(sightings, motion::kRobotReference), light_at(sightings, motion::kVisitorReference),
                        light_at(sightings, motion::kEmptyReference)};
  robot_look_ = seen[0];
  references_ = {1.0 * seen[0].signal, 1.0 * seen[1].signal, 1.0 * seen[2].signal};
  log::debug(
      fmt::format("References: robot {}, visitor {}, empty {}.", seen[0].signal, seen[1].signal, seen[2].signal));
  const auto steady = [&](hal::LightReading look, Piece piece) {
    return look.unrest <= kMostReferenceUnrest * references_.gap(piece);
  };
  return vision::has_contrast(references_, rules_) && steady(seen[0], Piece::kRobot) &&
         steady(seen[1], Piece::kVisitor) && steady(seen[2], Piece::kEmpty);
}

bool LightScanner::read_cells(game::CellSet cells, Pace pace) {
  // The platform is on the way to wherever the turn goes next, so it is read now.
  motion::Tour tour{.in_order = {{motion::kBarePatch, pace}, {motion::kPlatform, Pace::kInPassing}},
                    .end_at = motion::kPlatform};
  for (const game::Cell cell : cells) tour.in_any_order.push_back({Place::of(cell), pace});
  const std::vector<Sighting> sightings = mechanism_.look(tour);
  platform_ = light_at(sightings, motion::kPlatform);

  const hal::LightReading last_cell = sightings.at(tour.in_any_order.size() - 1).light;
  const double drift = drift_since(references_, light_at(sightings, motion::kBarePatch), last_cell);
  if (!scan_) scan_.emplace();
  scan_->references = references_;
  for (const game::Cell cell : cells)
    scan_->cells.at(cell.index()) = value_of(light_at(sightings, Place::of(cell)), drift);
  return drift <= std::max(kMostDrift * references_.smallest_gap(), rules_.least_contrast);
}

bool LightScanner::read_board() {
  if (!read_cells(~game::CellSet(), Pace::kInPassing) || !kept_its_place()) return false;
  const game::CellSet doubtful = vision::classify(*scan_, rules_).unread();
  if (!doubtful.empty() && !read_cells(doubtful, Pace::kAtRest)) return false;
  // Only a raised piece reads beyond its reference, so such a reading shows that the head was where it was thought to
  // be. Without that proof, the mechanism has to check its place.
  const double outdone = (platform_->signal - references_.robot) / (references_.robot - references_.empty);
  if (!shows_piece(*platform_) || outdone < kLeastRaised) mechanism_.check_place_and_park();
  return kept_its_place();
}

vision::BoardReading LightScanner::scan() {
  for (int pass = 1;; ++pass) {
    const bool sound = read_board();
    if (sound && (pass > 1 || vision::classify(*scan_, rules_).unread().empty()))
      return vision::classify(*scan_, rules_);
    if (pass == kMostPasses) {
      // A fading sensor makes grey look like blue and white like grey, so no cell of this scan may ever be trusted.
      for (vision::LightValue& cell : scan_->cells)
        cell.slack = std::abs(references_.robot) + std::abs(references_.empty);
      throw refusal(codes::kScanUnsteady,
                    "Every scan was spoilt: the light sensor drifted, or the head lost its place.",
                    "Fit a fresh battery, keep hands and shadows off the table and see that nothing lies on the bare "
                    "patch, then press Run again.");
    }
    log::info("The scan is in doubt, so it is done again with fresh references.");
    calibrate();
  }
}

bool LightScanner::shows_piece(hal::LightReading platform) const {
  return vision::is_raised_robot_piece(references_, value_of(platform), rules_);
}

bool LightScanner::piece_on_platform() {
  if (platform_ && shows_piece(*platform_)) return true;
  const auto look = [&] { return mechanism_.look({.in_order = {{motion::kPlatform, Pace::kAtRest}}}).back().light; };
  const hal::LightReading again = look();
  if (shows_piece(again) || vision::classify(references_, value_of(again), rules_).piece) return shows_piece(again);
  calibrate_at_rest();
  return shows_piece(look());
}

bool LightScanner::covers_sensor(hal::LightReading look, double most_bare) const {
  const double whole_piece = without_approach(robot_look_, references_.empty);
  const double bare = (whole_piece - look.signal) / (whole_piece - references_.empty);
  return vision::classify(references_, value_of(look), rules_).piece == Piece::kRobot && bare <= most_bare;
}

bool LightScanner::piece_landed_in(game::Cell cell, std::optional<hal::LightReading> glance) {
  // The sensor is on the head, so its reading of the drop proves nothing if the head had lost its place.
  return (glance && kept_its_place() && covers_sensor(*glance, kMostBareAtAGlance)) || inspect_drop(cell);
}

bool LightScanner::inspect_drop(game::Cell cell) {
  log::info("The drop is in doubt, so it is looked at from both sides, with fresh references.");
  for (int pass = 1; pass <= kMostPasses; ++pass) {
    calibrate_at_rest();
    const std::vector<hal::LightReading> looks = mechanism_.look_from_both_sides(cell);
    if (kept_its_place()) {
      return std::ranges::all_of(looks,
                                 [&](hal::LightReading look) { return covers_sensor(look, kMostBareOnInspection); });
    }
  }
  throw fault(codes::kDropUnconfirmed, "The head kept losing its place, so the robot cannot say where the piece fell.",
              fmt::format("Check {}, and see that the piece lies in its cell.", mechanism_.parts_that_keep_place()));
}

bool PhotographEyes::piece_on_platform() {
  LightScanner::calibrate();
  return LightScanner::piece_on_platform();
}

}  // namespace ttt::controller
