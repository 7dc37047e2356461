#include "controller/light_scanner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/log.hpp"
#include "controller/drop_check.hpp"
#include "controller/error_codes.hpp"
#include "controller/guided_carry.hpp"
#include "controller/light_values.hpp"
#include "vision/light/graze.hpp"
#include "vision/light/platform.hpp"
#include "vision/light/shadow.hpp"

namespace ttt::controller {
namespace {

using game::Piece;
using motion::Pace;
using motion::Place;
using motion::Sighting;

constexpr int kMostPasses = 3;
/// Fresh references, one more pass, the carry and the drop take about as long as this many passes.
constexpr double kPassesToFinish = 1.5;
/// A robot with less time than that rereads its doubtful cells once more, if it has time for this many.
constexpr double kPassesToReread = 0.8;
/// With more doubtful cells than this, too bright a room is taken to be the cause.
constexpr int kMostRereadsInBrightRoom = 2;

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
    : mechanism_(mechanism),
      rules_(rules),
      build_(build),
      time_left_(std::move(time_left)),
      keeper_(mechanism, rules, build) {}

void LightScanner::take_position() { mechanism_.home(motion::kPlatform); }
void LightScanner::calibrate() { keeper_.calibrate(); }

void LightScanner::doubt(game::Cell cell) {
  scan_->cells.at(cell.index()).slack = std::abs(references().brightest()) + std::abs(references().empty);
}

game::CellSet LightScanner::doubtful() const { return vision::classify(*scan_, rules_).unread(); }

void LightScanner::weigh_looks() {
  scan_ = looks_.scan(references(), build_.reads_twice);
  if (!build_.has_own_light) return;
  sides_in_doubt_ = vision::numbers_suggest_shadow(*scan_, rules_);
  const game::CellSet shadowed = vision::maybe_shadowed(*scan_, rules_);
  for (const game::Cell cell : shadowed) doubt(cell);
  // A room that leaves little to spare puts a cell in doubt now and then, as `ttt setup` warns.
  const double needed =
      shadowed.empty() || sides_in_doubt_ ? vision::least_gap_in_shadow(rules_) : rules_.least_contrast;
  if (vision::margin_in_shadow(references(), rules_) < needed) room_too_bright_ = true;
}

bool LightScanner::read_cells(game::CellSet cells, Pace pace, bool first_of_two) {
  // Without end stops, a patch that is off may mean a lost head, and only the landmarks can tell.
  const bool ends_scan = !first_of_two || !build_.feels_its_place;
  const bool with_care = keeper_.needs_care();
  motion::Tour tour;
  for (const game::Cell cell : cells) tour.in_any_order.push_back({Place::of(cell), pace});
  const bool with_landmarks = ends_scan && with_care;
  const bool with_corner = !first_of_two && !build_.feels_a_slip;
  if (with_corner) tour.in_order.assign(kGuideCorner.begin(), kGuideCorner.end());
  if (with_landmarks) tour.in_order.insert(tour.in_order.end(), {{motion::kVisitorLandmark}, {motion::kRobotLandmark}});
  tour.in_order.push_back({motion::kBarePatch, pace});
  if (ends_scan) {
    // The platform is on the way to wherever the turn goes next, so it is read now.
    tour.in_order.push_back({motion::kPlatform, with_care ? Pace::kAtRest : Pace::kInPassing});
    tour.end_at = motion::kPlatform;
  }
  const std::vector<Sighting> sightings = keeper_.look(tour);
  if (ends_scan) platform_ = light_at(sightings, motion::kPlatform);

  const hal::LightReading patch = light_at(sightings, motion::kBarePatch);
  const hal::LightReading last_cell = sightings.at(tour.in_any_order.size() - 1).light;
  witness_ = {.patch = with_care ? patch.signal : without_approach(patch, last_cell.signal), .scales = with_care};
  if (with_landmarks) witness_.landmarks = landmarks_in(sightings);
  for (const game::Cell cell : cells) looks_.add(cell, light_at(sightings, Place::of(cell)), witness_);
  weigh_looks();
  if (witness_.landmarks)
    return keeper_.landmarks_hold(*witness_.landmarks) && (!with_corner || keeper_.corner_holds(sightings));
  return std::abs(witness_.patch - references().empty) <=
         std::max(kMostDrift * references().smallest_gap(), rules_.least_contrast);
}

bool LightScanner::seek_outer_piece(game::Cell cell) {
  log::info("A piece may lie off the middle of its cell, so it is looked at from nearby.");
  const Piece outer = vision::outer_piece(references());
  const auto off = [&](hal::LightReading look) { return std::abs(look.signal - references().of(outer)); };
  std::vector<hal::LightReading> found;
  // The best of several looks is the likeliest to be a stray one, so two searches must agree.
  while (found.size() < 2) {
    found.push_back(std::ranges::min(mechanism_.look_from_both_sides(cell), {}, off));
    if (vision::classify(references(), value_of(found.back()), rules_).piece != outer) return true;
  }
  const vision::References landmarks = keeper_.read_landmarks();
  for (const hal::LightReading look : found) looks_.add(cell, look, {.landmarks = landmarks});
  weigh_looks();
  return keeper_.landmarks_hold(landmarks) && (build_.feels_a_slip || keeper_.corner_holds(keeper_.read_corner()));
}

bool LightScanner::finish_pass() {
  const game::CellSet cells = doubtful();
  // In too bright a room most cells are in doubt however often they are read, and a slow robot has no time to spare.
  const bool hopeless = room_too_bright_ && cells.size() > kMostRereadsInBrightRoom;
  if (!cells.empty() && !hopeless && !read_cells(cells, Pace::kAtRest)) return false;
  if (const std::optional<game::Cell> grazed = vision::maybe_grazed(*scan_, rules_);
      grazed && !seek_outer_piece(*grazed))
    return false;
  // A sensor that faded between two references leaves the bare patch as it was, but moves the pieces off theirs.
  if (!keeper_.needs_care() && has_stray_cell(*scan_, rules_) && !keeper_.landmarks_hold(keeper_.read_landmarks()))
    return false;
  if (build_.feels_its_place && !platform_proves_place()) mechanism_.check_place_and_park();
  return keeper_.kept_its_place();
}

bool LightScanner::platform_proves_place() const {
  // A sensor that grazes the outer piece reads like the middle one, so a head that is only a little off misreads.
  if (references().has_piece_in_middle()) return false;
  return shows_piece(*platform_) &&
         vision::outshines_table(keeper_.settled(), without_approach(*platform_, references().empty), rules_);
}

bool LightScanner::read_board() {
  const game::CellSet all = ~game::CellSet();
  const Pace pace = keeper_.needs_care() ? Pace::kAtRest : Pace::kInPassing;
  looks_ = {};
  if (build_.reads_twice && !read_cells(all, pace, true)) return false;
  if (!read_cells(all, pace) || !keeper_.kept_its_place()) return false;
  if (witness_.landmarks && !doubtful().empty()) {
    keeper_.average_with(*witness_.landmarks);
    weigh_looks();
  }
  return finish_pass();
}

void LightScanner::name_cause_of_doubt() const {
  keeper_.require_quick_lamp();
  if (!room_too_bright_) return;
  throw refusal(codes::kRoomTooBright, "The room is so bright that a shadow could fake a piece, or hide one.",
                "Fit a hood round the sensor or dim the room, then run `ttt setup` again.");
}

vision::BoardReading LightScanner::scan() {
  for (int pass = 1, sound_passes = 0;; ++pass) {
    const hal::Milliseconds left_before = time_left_();
    bool sound = read_board();
    const hal::Milliseconds pass_time = left_before - time_left_();
    const bool has_time = time_left_() > kPassesToFinish * pass_time;
    const bool last_reread = sound && !has_time && time_left_() > kPassesToReread * pass_time && !doubtful().empty();
    if (last_reread) sound = finish_pass();
    if (sound && doubtful().empty()) return vision::classify(*scan_, rules_);
    // One unlucky reference leaves cells in doubt, so a spoilt pass does not use up the second opinion.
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
    if (pass == kMostPasses || last_reread) {
      // A fading sensor makes one thing look like another, so no cell of this scan may ever be trusted.
      for (const game::Cell cell : game::kCells) doubt(cell);
      name_cause_of_doubt();
      throw refusal(codes::kScanUnsteady,
                    "No scan could be trusted: the light sensor drifted, or the head lost its place.",
                    "Fit a fresh battery, keep hands and shadows off the table and see that nothing lies on the bare "
                    "patch, then press Run again.");
    }
    log::info("The scan is in doubt, so it is done again with fresh references.");
    keeper_.suspect_lost_steps();
    calibrate();
  }
}

bool LightScanner::shows_piece(hal::LightReading platform) const {
  return vision::is_raised_robot_piece(references(), value_of(platform), rules_);
}

bool LightScanner::can_judge_platform() const { return vision::can_judge_platform(references(), rules_); }

bool LightScanner::piece_on_platform() {
  if (platform_ && shows_piece(*platform_)) return true;
  const hal::LightReading again = keeper_.look_at(motion::kPlatform);
  if (shows_piece(again)) return true;
  // A reading that matches a reference is settled, unless the light may have changed so as to make it match.
  if (!keeper_.needs_care() && can_judge_platform() && vision::classify(references(), value_of(again), rules_).piece)
    return false;
  keeper_.suspect_lost_steps();
  keeper_.calibrate_at_rest();
  return shows_piece(keeper_.look_at(motion::kPlatform));
}

bool LightScanner::sees_piece_to(motion::Mechanism& mechanism, const motion::Geometry& geometry, game::Cell cell) {
  return !follow_guide(mechanism, motion::guide_to(geometry.cells, cell), references());
}

bool LightScanner::piece_landed_in(game::Cell cell, std::span<const hal::LightReading> glances) {
  return DropCheck(mechanism_, keeper_, rules_, build_, cell).landed(glances);
}

bool PhotographEyes::piece_on_platform() {
  LightScanner::calibrate();
  return LightScanner::piece_on_platform();
}

}  // namespace ttt::controller
