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

/// A reference is read again if the dark readings around it differ by more than this share of its gap.
constexpr double kMostReferenceUnrest = 0.7;
/// A fading sensor makes grey look like blue. A scan is void if the bare patch is off by this share of a gap.
constexpr double kMostDrift = 0.4;
/// A dropped piece that leaves more than this share of the sensor's spot bare may be outside its cell.
constexpr double kMostShortfall = 0.22;

/// The lit reading was taken between the two dark ones, so the room's light was off their mean by half the unrest.
vision::LightValue value_of(hal::Look look, double drift = 0) { return {1.0 * look.signal, look.unrest / 2.0 + drift}; }

/// On the move, the first dark reading is taken over whatever came before, which reads `earlier`. That pushes the
/// signal away from `earlier` by half the unrest.
double without_approach(hal::Look look, double earlier) {
  return look.signal + std::copysign(look.unrest / 2.0, earlier - look.signal);
}

}  // namespace

void LightEyes::take_position() { trolley_.go(layout_.platform).run(); }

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
  if (read_references(Pace::kAtRest)) return;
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
  if (!read_cells(~game::CellSet(), Pace::kInPassing)) return false;
  const game::CellSet doubtful = vision::classify(*scan_, rules_).unread();
  if (!doubtful.empty() && !read_cells(doubtful, Pace::kAtRest)) return false;
  // A piece on the platform shows that the head was where it was thought to be. Without one, the end stops must.
  if (shows_piece(*platform_)) return true;
  const int recoveries = trolley_.recoveries();
  trolley_.go_by_end_stops(layout_.neutral).run();
  return trolley_.recoveries() == recoveries;
}

vision::BoardReading LightEyes::scan() {
  if (!read_board() || !vision::classify(*scan_, rules_).unread().empty()) {
    log::info("The scan is in doubt, so it is done again with fresh references.");
    calibrate();
    if (!read_board()) {
      // A fading sensor makes grey look like blue and white like grey, so no cell of this scan may ever be trusted.
      for (vision::LightValue& cell : scan_->cells)
        cell.slack = std::abs(references_.robot) + std::abs(references_.empty);
      throw refusal("scan_unsteady", "Two scans running were spoilt: the light sensor drifted, or the head was moved.",
                    "Fit a fresh battery, keep hands and shadows off the table and see that nothing lies on the bare "
                    "patch, then press Run again.");
    }
  }
  return vision::classify(*scan_, rules_);
}

bool LightEyes::shows_piece(hal::Look platform) const {
  return vision::is_raised_robot_piece(references_, value_of(platform), rules_);
}

bool LightEyes::piece_on_platform() {
  return (platform_ && shows_piece(*platform_)) ||
         shows_piece(trolley_.stop_and_look_at(layout_.platform).run().back());
}

bool LightEyes::piece_landed_in(game::Cell cell) {
  // The sensor is on the head, so it would confirm a piece dropped in the wrong place by a head that had been pushed
  // by whole pegs. The count to the end stops rules that out.
  const auto landed = [&](Pace pace) {
    queue_look(layout_.cell(cell), pace);
    const hal::Look look = trolley_.go_by_end_stops(layout_.neutral).run().back();
    const double whole_piece = without_approach(robot_look_, references_.empty);
    const double shortfall = (whole_piece - look.signal) / (whole_piece - references_.empty);
    return vision::classify(references_, value_of(look), rules_).piece == Piece::kRobot && shortfall <= kMostShortfall;
  };
  if (landed(Pace::kInPassing)) return true;
  calibrate_at_rest();
  return landed(Pace::kAtRest);
}

bool PhotographEyes::piece_on_platform() {
  LightEyes::calibrate();
  return LightEyes::piece_on_platform();
}

}  // namespace ttt::controller
