#include "controller/light_scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/log.hpp"
#include "controller/error_codes.hpp"
#include "controller/guided_carry.hpp"
#include "controller/light_values.hpp"
#include "controller/slow_lamp.hpp"
#include "motion/error_codes.hpp"
#include "vision/light/landmarks.hpp"
#include "vision/light/platform.hpp"
#include "vision/light/shadow.hpp"

namespace ttt::controller {
namespace {

using game::Piece;
using motion::Pace;
using motion::Place;
using motion::Sighting;
using vision::References;

constexpr int kMostPasses = 3;
/// Fresh references, one more pass, the carry and the drop take about as long as this many passes.
constexpr double kPassesToFinish = 1.5;
/// A second look at the landmarks allows for this many times as much noise as the first.
constexpr double kNoiseOfSecondLook = 1.5;
/// With more doubtful cells than this, too bright a room is taken to be the cause.
constexpr int kMostRereadsInBrightRoom = 2;
/// A reference is read again if the dark readings around it differ by more than this share of its gap.
constexpr double kMostReferenceUnrest = 0.7;
/// A fading sensor makes one thing look like a darker one. A scan is void if a place that was read before it is off by
/// this share of a gap after it.
constexpr double kMostDrift = 0.4;
/// Drift grows with the value read, so the bare patch vouches only for values up to this many times its own.
constexpr double kMostAbovePatch = 1.4;
/// A head whose belt has stopped reads the same at both of these.
constexpr std::array<motion::TourStop, 2> kCorner{{{motion::kTileLandmark}, {motion::kGapLandmark}}};

hal::LightReading light_at(const std::vector<Sighting>& sightings, Place place) {
  return std::ranges::find(sightings, place, &Sighting::place)->light;
}

References landmarks_in(const std::vector<Sighting>& sightings) {
  return {1.0 * light_at(sightings, motion::kRobotLandmark).signal,
          1.0 * light_at(sightings, motion::kVisitorLandmark).signal,
          1.0 * light_at(sightings, motion::kBarePatch).signal};
}

bool shows_corner(const std::vector<Sighting>& sightings, const References& references) {
  return shows_guide_tile(light_at(sightings, motion::kTileLandmark), references) &&
         shows_guide_gap(light_at(sightings, motion::kGapLandmark), references);
}

/// Returns whether a cell is further from its reference than noise explains.
bool has_stray_cell(const vision::LightScan& scan, const vision::LightRules& rules) {
  return std::ranges::any_of(scan.cells, [&](vision::LightValue cell) {
    const std::optional<Piece> piece = vision::classify(scan.references, cell, rules).piece;
    return piece && std::abs(cell.value - scan.references.of(*piece)) > rules.least_contrast;
  });
}

}  // namespace

LightScanner::LightScanner(motion::SensorCarrier& mechanism, const vision::LightRules& rules, SensorBuild build,
                           std::function<hal::Milliseconds()> time_left)
    : mechanism_(mechanism), rules_(rules), build_(build), time_left_(std::move(time_left)) {}

bool LightScanner::needs_care() const {
  return build_.reads_twice || !build_.reads_in_passing || !build_.feels_its_place || settled_.has_piece_in_middle() ||
         settled_.brightest() > kMostAbovePatch * settled_.empty;
}

std::vector<Sighting> LightScanner::look(const motion::Tour& tour) {
  std::vector<Sighting> sightings = mechanism_.look(tour);
  const Pace pace = (tour.in_any_order.empty() ? tour.in_order : tour.in_any_order).front().pace;
  if (pace == Pace::kAtRest && !build_.has_own_light) {
    for (const Sighting& sighting : sightings) looks_at_rest_.push_back(sighting.light);
  }
  return sightings;
}

hal::LightReading LightScanner::look_at(Place place) {
  return look({.in_order = {{place, Pace::kAtRest}}}).back().light;
}

void LightScanner::take_position() { mechanism_.home(motion::kPlatform); }

void LightScanner::calibrate() {
  in_passing_.reset();
  if (needs_care()) return calibrate_at_rest();
  // The colours are not known before the first reading, which may show that it should have been taken at rest.
  if (read_references(Pace::kInPassing) && !needs_care()) return;
  const References in_passing = references_;
  calibrate_at_rest();
  if (vision::stand_out_alike(settled_, in_passing, rules_)) in_passing_ = in_passing;
}

void LightScanner::calibrate_at_rest() {
  // There are two tries, since a passing shadow spoils one reading as it comes and another as it goes.
  for (int tries = 0; tries < 2; ++tries) {
    if (tries > 0) suspect_lost_steps();
    if (read_references(Pace::kAtRest)) return;
  }
  require_light(references_);
  if (!build_.feels_its_place && !vision::has_contrast(references_, rules_))
    give_up_place("Two of the three references look alike");
  vision::require_contrast(references_, rules_);
  if (lamp_seems_slow(looks_at_rest_)) throw slow_lamp_refusal();
  throw refusal(codes::kLightUnsteady, "The room's light kept changing while the references were read.",
                "Keep shadows and flashing lights off the table, then press Run again.");
}

void LightScanner::require_light(const References& seen) const {
  if (std::max({std::abs(seen.robot), std::abs(seen.visitor), std::abs(seen.empty)}) >= rules_.least_contrast) return;
  if (build_.has_own_light) {
    throw fault(codes::kSensorBlind, "The light sensor sees no light.",
                "Plug in the sensor, and see that its light is on.");
  }
  throw fault(codes::kSensorBlind, "The light sensor reads the same with the lamp on as with it off.",
              "Plug in the sensor and the lamp, and see that the lamp lights while the pliers open.");
}

void LightScanner::give_up_place(std::string_view evidence) {
  mechanism_.forget_place();
  const std::string cause = fmt::format("{}, so the head may not be where the robot thinks.", evidence);
  if (build_.homes_itself) {
    throw fault(codes::kPlaceUnseen, cause,
                fmt::format("Check {}, see that the reference pieces{} are clean and in their places and that the bare "
                            "patch is bare, then press Run again.",
                            mechanism_.parts_that_keep_place(), build_.feels_a_slip ? "" : " and the guide tiles"));
  }
  throw fault(codes::kNotAtNeutral, cause,
              "Push the head back to its neutral place, see that the reference pieces are clean and in their places "
              "and that the bare patch is bare, then press Run again.");
}

void LightScanner::suspect_lost_steps() {
  if (!build_.feels_its_home) mechanism_.forget_place();
}

bool LightScanner::read_references(Pace pace) {
  constexpr game::Cell kFirstOfScan{8};
  const std::vector<Sighting> sightings = look({.in_any_order = {{motion::kRobotReference, pace},
                                                                 {motion::kVisitorReference, pace},
                                                                 {motion::kEmptyReference, pace}},
                                                .next_look = Place::of(kFirstOfScan)});
  times_lost_at_calibration_ = mechanism_.times_lost();

  const std::array seen{light_at(sightings, motion::kRobotReference), light_at(sightings, motion::kVisitorReference),
                        light_at(sightings, motion::kEmptyReference)};
  settled_ = references_ = {1.0 * seen[0].signal, 1.0 * seen[1].signal, 1.0 * seen[2].signal};
  if (pace == Pace::kInPassing) {
    settled_.robot = without_approach(seen[0], references_.empty);
    settled_.visitor = without_approach(seen[1], references_.empty);
  }
  log::debug(
      fmt::format("References: robot {}, visitor {}, empty {}.", seen[0].signal, seen[1].signal, seen[2].signal));
  const auto steady = [&](hal::LightReading look, Piece piece) {
    return look.unrest <= kMostReferenceUnrest * references_.gap(piece);
  };
  return vision::has_contrast(references_, rules_) && steady(seen[0], Piece::kRobot) &&
         steady(seen[1], Piece::kVisitor) && steady(seen[2], Piece::kEmpty);
}

References LightScanner::read_landmarks() {
  return landmarks_in(
      look({.in_any_order = {{motion::kRobotLandmark}, {motion::kVisitorLandmark}, {motion::kBarePatch}},
            .next_look = motion::kPlatform}));
}

bool LightScanner::landmarks_hold(const References& landmarks) {
  log::debug(fmt::format("Landmarks: robot {}, visitor {}, bare patch {}.", landmarks.robot, landmarks.visitor,
                         landmarks.empty));
  if (!build_.feels_its_place && !vision::stand_out_alike(settled_, landmarks, rules_)) {
    // A passing shadow is gone at the second look, but a lost head is still lost unless it has homed.
    suspect_lost_steps();
    const References again = read_landmarks();
    require_light(again);
    // Both looks are held against the same references, so the second allows more for their noise.
    vision::LightRules noisy = rules_;
    noisy.least_contrast *= kNoiseOfSecondLook;
    if (!vision::stand_out_alike(settled_, again, rules_) && !vision::stand_out_alike(settled_, again, noisy))
      give_up_place("The reference pieces no longer read as they did");
    return false;
  }
  return std::ranges::all_of(std::array{Piece::kRobot, Piece::kVisitor, Piece::kEmpty}, [&](Piece piece) {
    return std::abs(landmarks.of(piece) - settled_.of(piece)) <=
           std::max(kMostDrift * settled_.gap(piece), rules_.least_contrast);
  });
}

std::vector<Sighting> LightScanner::read_corner() { return look({.in_order = {kCorner.begin(), kCorner.end()}}); }

bool LightScanner::corner_holds(const std::vector<Sighting>& sightings) {
  if (shows_corner(sightings, references_)) return true;
  suspect_lost_steps();
  // Steps may have been lost before the references were read, so the first miss only calls for fresh ones.
  if (!build_.feels_its_home && times_lost_at_calibration_ == 0) return false;
  // A change of the light fails the landmarks too, and says nothing about the place.
  if (landmarks_hold(read_landmarks()) && !shows_corner(read_corner(), references_))
    give_up_place("The guide tile that is furthest from the references was not seen");
  return false;
}

void LightScanner::note_cell(game::Cell cell, vision::LightValue look) {
  vision::LightValue& noted = scan_->cells.at(cell.index()) = look;
  if (!build_.reads_twice) return;
  // A change of the room's light may hide in a look, so it counts only as far as an earlier one bears it out.
  std::vector<vision::LightValue>& earlier = earlier_looks_.at(cell.index());
  double disagreement = std::abs(references_.brightest());
  for (const vision::LightValue other : earlier)
    disagreement = std::min(disagreement, std::max(std::abs(other.value - look.value), other.slack));
  noted.slack = std::max(look.slack, disagreement);
  earlier.push_back(look);
}

void LightScanner::doubt(game::Cell cell) {
  scan_->cells.at(cell.index()).slack = std::abs(references_.brightest()) + std::abs(references_.empty);
}

bool LightScanner::read_cells(game::CellSet cells, Pace pace, bool first_of_two) {
  // Without end stops, a patch that is off may mean a lost head, and only the landmarks can tell.
  const bool ends_scan = !first_of_two || !build_.feels_its_place;
  motion::Tour tour;
  for (const game::Cell cell : cells) tour.in_any_order.push_back({Place::of(cell), pace});
  const bool with_landmarks = ends_scan && needs_care();
  const bool with_corner = !first_of_two && !build_.feels_a_slip;
  if (with_corner) tour.in_order.assign(kCorner.begin(), kCorner.end());
  if (with_landmarks) tour.in_order.insert(tour.in_order.end(), {{motion::kVisitorLandmark}, {motion::kRobotLandmark}});
  tour.in_order.push_back({motion::kBarePatch, pace});
  if (ends_scan) {
    // The platform is on the way to wherever the turn goes next, so it is read now.
    tour.in_order.push_back({motion::kPlatform, needs_care() ? Pace::kAtRest : Pace::kInPassing});
    tour.end_at = motion::kPlatform;
  }
  const std::vector<Sighting> sightings = look(tour);
  if (ends_scan) platform_ = light_at(sightings, motion::kPlatform);

  const hal::LightReading patch = light_at(sightings, motion::kBarePatch);
  const hal::LightReading last_cell = sightings.at(tour.in_any_order.size() - 1).light;
  const double patch_drift =
      needs_care() ? std::abs(patch.signal - references_.empty) : drift_since(references_, patch, last_cell);
  const auto drift_of = [&](double value) {
    if (with_landmarks) return vision::drift_at(value, settled_, landmarks_in(sightings));
    return needs_care() ? patch_drift * std::abs(value) / std::max(std::abs(references_.empty), 1.0) : patch_drift;
  };
  if (!scan_) scan_.emplace();
  scan_->references = references_;
  for (const game::Cell cell : cells) {
    const hal::LightReading light = light_at(sightings, Place::of(cell));
    note_cell(cell, value_of(light, drift_of(light.signal)));
  }
  if (build_.has_own_light) {
    sides_in_doubt_ = vision::numbers_suggest_shadow(*scan_, rules_);
    const game::CellSet shadowed = vision::maybe_shadowed(*scan_, rules_);
    for (const game::Cell cell : shadowed) doubt(cell);
    // A room that leaves little to spare puts a cell in doubt now and then, as `ttt setup` warns.
    const double margin = vision::margin_in_shadow(references_, rules_);
    if (margin < (shadowed.empty() ? rules_.least_contrast / 2 : rules_.least_contrast)) room_too_bright_ = true;
  }
  if (with_landmarks) return landmarks_hold(landmarks_in(sightings)) && (!with_corner || corner_holds(sightings));
  return patch_drift <= std::max(kMostDrift * references_.smallest_gap(), rules_.least_contrast);
}

bool LightScanner::platform_proves_place() const {
  // A sensor that grazes the outer piece reads like the middle one, so a head that is only a little off misreads.
  if (references_.has_piece_in_middle()) return false;
  return shows_piece(*platform_) &&
         vision::outshines_table(settled_, without_approach(*platform_, references_.empty), rules_);
}

bool LightScanner::read_board() {
  const game::CellSet all = ~game::CellSet();
  const Pace pace = needs_care() ? Pace::kAtRest : Pace::kInPassing;
  earlier_looks_ = {};
  if (build_.reads_twice && !read_cells(all, pace, true)) return false;
  if (!read_cells(all, pace) || !kept_its_place()) return false;
  const game::CellSet doubtful = vision::classify(*scan_, rules_).unread();
  // In too bright a room most cells are in doubt however often they are read, and a slow robot has no time to spare.
  const bool hopeless = room_too_bright_ && doubtful.size() > kMostRereadsInBrightRoom;
  if (!doubtful.empty() && !hopeless && !read_cells(doubtful, Pace::kAtRest)) return false;
  // A sensor that faded between two references leaves the bare patch as it was, but moves the pieces off theirs.
  if (!needs_care() && has_stray_cell(*scan_, rules_) && !landmarks_hold(read_landmarks())) return false;
  if (build_.feels_its_place && !platform_proves_place()) mechanism_.check_place_and_park();
  return kept_its_place();
}

void LightScanner::name_cause_of_doubt() const {
  if (lamp_seems_slow(looks_at_rest_)) throw slow_lamp_refusal();
  if (!room_too_bright_) return;
  throw refusal(codes::kRoomTooBright, "The room is so bright that a shadow could fake a piece, or hide one.",
                "Fit a hood round the sensor or dim the room, then run `ttt setup` again.");
}

vision::BoardReading LightScanner::scan() {
  for (int pass = 1, sound_passes = 0;; ++pass) {
    const hal::Milliseconds left_before = time_left_();
    const bool sound = read_board();
    if (sound && vision::classify(*scan_, rules_).unread().empty()) return vision::classify(*scan_, rules_);
    // One unlucky reference leaves cells in doubt, so a spoilt pass does not use up the second opinion.
    const bool has_time = time_left_() > kPassesToFinish * (left_before - time_left_());
    if (sound && (++sound_passes > 1 || pass == kMostPasses || !has_time)) {
      name_cause_of_doubt();
      if (sides_in_doubt_) {
        throw refusal(codes::kSidesAlikeInShadow,
                      "A shadow can make one side's piece read as the other's, and the numbers of pieces suggest one.",
                      "Keep shadows off the board, and press Run on the robot's turn only. If the robot has ended the "
                      "game, clear the board. A hood round the sensor and `ttt setup` put an end to this doubt.");
      }
      return vision::classify(*scan_, rules_);
    }
    if (pass == kMostPasses) {
      // A fading sensor makes one thing look like another, so no cell of this scan may ever be trusted.
      for (const game::Cell cell : game::kCells) doubt(cell);
      name_cause_of_doubt();
      throw refusal(codes::kScanUnsteady,
                    "Every scan was spoilt: the light sensor drifted, or the head lost its place.",
                    "Fit a fresh battery, keep hands and shadows off the table and see that nothing lies on the bare "
                    "patch, then press Run again.");
    }
    log::info("The scan is in doubt, so it is done again with fresh references.");
    suspect_lost_steps();
    calibrate();
  }
}

bool LightScanner::shows_piece(hal::LightReading platform) const {
  return vision::is_raised_robot_piece(references_, value_of(platform), rules_);
}

bool LightScanner::can_judge_platform() const { return vision::can_judge_platform(references_, rules_); }

bool LightScanner::piece_on_platform() {
  if (platform_ && shows_piece(*platform_)) return true;
  const hal::LightReading again = look_at(motion::kPlatform);
  if (shows_piece(again)) return true;
  // A reading that matches a reference is settled, unless the light may have changed so as to make it match.
  if (!needs_care() && can_judge_platform() && vision::classify(references_, value_of(again), rules_).piece)
    return false;
  suspect_lost_steps();
  calibrate_at_rest();
  return shows_piece(look_at(motion::kPlatform));
}

bool LightScanner::sees_piece_to(motion::Mechanism& mechanism, const motion::Geometry& geometry, game::Cell cell) {
  return !follow_guide(mechanism, motion::guide_to(geometry.cells, cell), references_);
}

DropEvidence LightScanner::drop_evidence(bool inspecting) const {
  return {references_, settled_.robot, rules_, build_.has_own_light, inspecting, in_passing_};
}

bool LightScanner::confirms_drop(game::Cell cell, std::span<const hal::LightReading> looks, bool inspecting) {
  const DropEvidence evidence = drop_evidence(inspecting);
  std::optional<hal::LightReading> middle;
  const auto shown_by = [&](const DropEvidence& by) {
    if (by.shows_piece(looks, build_.reads_in_passing)) return true;
    // A wide spot that is at the side of a dark piece may read no darker than a shadow. In the middle it does.
    if (build_.reads_in_passing || !by.without_shadows().shows_piece(looks, false)) return false;
    if (!middle) middle = look_at(Place::of(cell));
    return by.covers_half_spot(*middle);
  };
  if (!shown_by(evidence)) return false;
  const auto is_robots = [&](hal::LightReading look) { return evidence.has_robots_colour(look); };
  if (evidence.sides_can_blur() && !std::ranges::all_of(looks, is_robots) && !is_robots(look_at(Place::of(cell))))
    return false;

  if (!build_.feels_its_place) {
    if (!build_.feels_a_slip && !corner_holds(read_corner())) return false;
    const References landmarks = read_landmarks();
    return landmarks_hold(landmarks) && shown_by(evidence.with_baseplate_at(landmarks.empty));
  }
  // A light that has faded looks like a dark piece, and a room that has brightened like a bright one.
  if (!build_.has_own_light && references_.robot > references_.empty) return true;
  const double patch = look_at(motion::kBarePatch).signal;
  return std::abs(patch - references_.empty) <= kMostDrift * std::abs(references_.robot - references_.empty) &&
         shown_by(evidence.with_baseplate_at(patch));
}

bool LightScanner::piece_landed_in(game::Cell cell, std::span<const hal::LightReading> glances) {
  // The sensor is on the head, so its reading of the drop proves nothing if the head had lost its place.
  return (!glances.empty() && kept_its_place() && confirms_drop(cell, glances, false) && kept_its_place()) ||
         inspect_drop(cell);
}

bool LightScanner::inspect_drop(game::Cell cell) {
  log::info("The drop is in doubt, so it is looked at from both sides, with fresh references.");
  const References first = settled_;
  suspect_lost_steps();
  for (int pass = 1; pass <= kMostPasses; ++pass) {
    calibrate_at_rest();
    // Fresh references prove nothing if they too were read in the wrong places.
    if (!build_.feels_its_place && !vision::stand_out_alike(first, settled_, rules_)) {
      calibrate_at_rest();
      if (!vision::stand_out_alike(first, settled_, rules_))
        give_up_place("The reference pieces no longer read as they did");
    }
    const std::vector<hal::LightReading> looks = mechanism_.look_from_both_sides(cell);
    if (!kept_its_place()) continue;
    const bool landed = confirms_drop(cell, looks, true);
    if (!kept_its_place()) continue;
    // Noise can fail a look from the side, and a change of a light that stays on leaves no trace in any look.
    const auto hints = [&](hal::LightReading look) { return drop_evidence(true).hints_at_piece(look); };
    const bool near_miss = needs_care() && std::ranges::all_of(looks, hints);
    const bool look_again = near_miss || (build_.has_own_light && pass == 1);
    if (landed || pass == kMostPasses || !look_again) return landed;
  }
  throw fault(codes::kDropUnconfirmed, "The head kept losing its place, so the robot cannot say where the piece fell.",
              fmt::format("Check {}, and see that the piece lies in its cell.", mechanism_.parts_that_keep_place()));
}

bool PhotographEyes::piece_on_platform() {
  LightScanner::calibrate();
  return LightScanner::piece_on_platform();
}

}  // namespace ttt::controller
