#include "controller/light_eyes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/log.hpp"
#include "motion/route.hpp"

namespace ttt::controller {
namespace {

using game::Piece;
using motion::Station;

constexpr int kMostPasses = 3;
/// A reference is read again if the dark readings around it differ by more than this share of its gap.
constexpr double kMostReferenceUnrest = 0.7;
/// A fading sensor makes grey look like blue. A scan is void if the bare patch is off by this share of a gap.
constexpr double kMostDrift = 0.4;
/// A piece on the platform outdoes its reference by at least this share of the gap to the baseplate.
constexpr double kLeastRaised = 0.22;
/// A dropped piece that leaves more than this share of the sensor's spot bare may be outside its cell.
constexpr double kMostBareAtAGlance = 0.17;
constexpr double kMostBareOnInspection = 0.22;

/// The lit reading was taken between the two dark ones, so the room's light was off their mean by half the unrest.
vision::LightValue value_of(hal::Look look, double drift = 0) { return {1.0 * look.signal, look.unrest / 2.0 + drift}; }

/// On the move, the first dark reading is taken over whatever came before, which reads `earlier`. That pushes the
/// signal away from `earlier` by half the unrest.
double without_approach(hal::Look look, double earlier) {
  return look.signal + std::copysign(look.unrest / 2.0, earlier - look.signal);
}

}  // namespace

void LightEyes::take_position() {
  trolley_.go(layout_.platform).run();
  overshot_platform_ = trolley_.slid(hal::kY);
}

void LightEyes::queue_look(Station place, Pace pace) {
  pace == Pace::kAtRest ? trolley_.stop_and_look_at(place) : trolley_.look_at(place);
}

std::vector<std::size_t> LightEyes::queue_looks(std::span<const Station> places, Station then, Pace pace) {
  std::vector<Station> viewpoints;
  for (const Station place : places) viewpoints.push_back(layout_.viewpoint(place));
  const std::vector<std::size_t> order = motion::shortest_route(
      trolley_.machine(), trolley_.procedure(), trolley_.destination(), viewpoints, layout_.viewpoint(then));
  for (const std::size_t index : order) queue_look(places[index], pace);
  return order;
}

void LightEyes::calibrate() {
  if (!read_references(Pace::kInPassing)) calibrate_at_rest();
}

void LightEyes::calibrate_at_rest() {
  // Twice, since a passing shadow spoils one reading as it comes and another as it goes.
  for (int tries = 0; tries < 2; ++tries) {
    if (read_references(Pace::kAtRest)) return;
  }
  const double strongest =
      std::max({std::abs(references_.robot), std::abs(references_.visitor), std::abs(references_.empty)});
  if (strongest < rules_.least_contrast) {
    throw fault("sensor_blind", "The light sensor reads the same with the lamp on as with it off.",
                "Plug in the sensor and the lamp, and see that the lamp lights while the pliers open.");
  }
  vision::require_contrast(references_, rules_);
  throw refusal("light_unsteady", "The room's light kept changing while the references were read.",
                "Keep shadows and flashing lights off the table, then press Run again.");
}

bool LightEyes::read_references(Pace pace) {
  trolley_.empty_pliers();
  const std::array places{layout_.robot_reference, layout_.visitor_reference, layout_.empty_reference};
  const std::vector<std::size_t> order = queue_looks(places, layout_.cell({8}), pace);
  const std::vector<hal::Look> looks = trolley_.run();
  recoveries_at_calibration_ = trolley_.recoveries();

  std::array<hal::Look, 3> seen;
  for (std::size_t stop = 0; stop < order.size(); ++stop) seen.at(order[stop]) = looks.at(stop);
  robot_look_ = seen[0];
  references_ = {1.0 * seen[0].signal, 1.0 * seen[1].signal, 1.0 * seen[2].signal};
  log::debug(
      fmt::format("References: robot {}, visitor {}, empty {}.", seen[0].signal, seen[1].signal, seen[2].signal));
  const auto steady = [&](hal::Look look, Piece piece) {
    return look.unrest <= kMostReferenceUnrest * references_.gap(piece);
  };
  return vision::has_contrast(references_, rules_) && steady(seen[0], Piece::kRobot) &&
         steady(seen[1], Piece::kVisitor) && steady(seen[2], Piece::kEmpty);
}

bool LightEyes::read_cells(game::CellSet cells, Pace pace) {
  std::vector<Station> places;
  for (const game::Cell cell : cells) places.push_back(layout_.cell(cell));
  const std::vector<std::size_t> order = queue_looks(places, layout_.bare_patch, pace);
  queue_look(layout_.bare_patch, pace);
  // The platform is on the way to wherever the turn goes next, so it is read now.
  const std::vector<hal::Look> looks = trolley_.look_at(layout_.platform).go(layout_.platform).run();
  platform_ = looks.back();

  const double patch = without_approach(looks.at(order.size()), looks.at(order.size() - 1).signal);
  const double drift = std::abs(patch - references_.empty);
  if (!scan_) scan_.emplace();
  scan_->references = references_;
  for (std::size_t stop = 0; stop < order.size(); ++stop) {
    scan_->cells.at(cells.nth(static_cast<int>(order[stop])).index()) = value_of(looks[stop], drift);
  }
  return drift <= std::max(kMostDrift * references_.smallest_gap(), rules_.least_contrast);
}

bool LightEyes::read_board() {
  if (!read_cells(~game::CellSet(), Pace::kInPassing) || !kept_its_place()) return false;
  const game::CellSet doubtful = vision::classify(*scan_, rules_).unread();
  if (!doubtful.empty() && !read_cells(doubtful, Pace::kAtRest)) return false;
  // Only a raised piece outdoes its reference, so one that does shows that the head was where it was thought to be.
  // Otherwise the end stops must.
  const double outdone = (platform_->signal - references_.robot) / (references_.robot - references_.empty);
  if (!shows_piece(*platform_) || outdone < kLeastRaised) trolley_.go_by_end_stops(layout_.neutral).run();
  return kept_its_place();
}

vision::BoardReading LightEyes::scan() {
  for (int pass = 1;; ++pass) {
    const bool sound = read_board();
    if (sound && (pass > 1 || vision::classify(*scan_, rules_).unread().empty()))
      return vision::classify(*scan_, rules_);
    if (pass == kMostPasses) {
      // A fading sensor makes grey look like blue and white like grey, so no cell of this scan may ever be trusted.
      for (vision::LightValue& cell : scan_->cells)
        cell.slack = std::abs(references_.robot) + std::abs(references_.empty);
      throw refusal("scan_unsteady", "Every scan was spoilt: the light sensor drifted, or the head lost its place.",
                    "Fit a fresh battery, keep hands and shadows off the table and see that nothing lies on the bare "
                    "patch, then press Run again.");
    }
    log::info("The scan is in doubt, so it is done again with fresh references.");
    calibrate();
  }
}

bool LightEyes::shows_piece(hal::Look platform) const {
  return vision::is_raised_robot_piece(references_, value_of(platform), rules_);
}

bool LightEyes::piece_on_platform() {
  // A piece that was still held has been put down where the head overshot. Coming from the board it overshoots the
  // other way, and the jaws might miss, so it comes from the first side again.
  if (overshot_platform_ && trolley_.slid(hal::kY)) trolley_.go(beside(layout_.platform, -1));
  if (platform_ && shows_piece(*platform_)) return true;
  const auto look = [&] { return trolley_.stop_and_look_at(layout_.platform).run().back(); };
  const hal::Look again = look();
  if (shows_piece(again) || vision::classify(references_, value_of(again), rules_).piece) return shows_piece(again);
  calibrate_at_rest();
  return shows_piece(look());
}

bool LightEyes::covers_sensor(hal::Look look, double most_bare) const {
  const double whole_piece = without_approach(robot_look_, references_.empty);
  const double bare = (whole_piece - look.signal) / (whole_piece - references_.empty);
  return vision::classify(references_, value_of(look), rules_).piece == Piece::kRobot && bare <= most_bare;
}

bool LightEyes::piece_landed_in(game::Cell cell) { return glance_at_drop(cell) || inspect_drop(cell); }

bool LightEyes::glance_at_drop(game::Cell cell) {
  // The sensor is on the head, so it would confirm a piece that a pushed head had dropped in the wrong place. The count
  // to the end stops rules out whole pegs, and the time back to a peg that the trolley had slid off rules out the rest.
  const bool slid = trolley_.slid(hal::kY);
  trolley_.look_at(layout_.cell(cell));
  std::vector<hal::Look> looks;
  if (slid) looks = trolley_.go(beside(trolley_.destination(), -1)).run();
  for (const hal::Look look : trolley_.go_by_end_stops(layout_.neutral).run()) looks.push_back(look);
  return kept_its_place() && covers_sensor(looks.back(), kMostBareAtAGlance);
}

bool LightEyes::inspect_drop(game::Cell cell) {
  // A head comes to rest past its peg, so coming from opposite sides puts the sensor on opposite parts of the piece.
  log::info("The drop is in doubt, so it is looked at from both sides, with fresh references.");
  const Station viewpoint = layout_.viewpoint(layout_.cell(cell));
  for (int pass = 1; pass <= kMostPasses; ++pass) {
    calibrate_at_rest();
    for (const int side : {1, -1}) trolley_.go(beside(viewpoint, side)).stop_and_look_at(layout_.cell(cell));
    const std::vector<hal::Look> looks = trolley_.go_by_end_stops(layout_.neutral).run();
    if (kept_its_place()) {
      return std::ranges::all_of(looks, [&](hal::Look look) { return covers_sensor(look, kMostBareOnInspection); });
    }
  }
  throw fault("drop_unconfirmed", "The head kept losing its place, so the robot cannot say where the piece fell.",
              "Check the pegs, the touch sensors and the belts, and see that the piece lies in its cell.");
}

Station LightEyes::beside(Station station, int pegs) const {
  const auto moved = [&](hal::Motor axis) {
    return std::clamp(station.along(axis) + pegs, 0, trolley_.machine().axes[axis].pegs - 1);
  };
  return {moved(hal::kX), moved(hal::kY)};
}

bool PhotographEyes::piece_on_platform() {
  LightEyes::calibrate();
  return LightEyes::piece_on_platform();
}

}  // namespace ttt::controller
