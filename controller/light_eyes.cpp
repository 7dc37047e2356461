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
/// The drop check's margin is narrower than the scan's, since a piece that half covers the sensor is not in its cell.
constexpr double kDropMarginShare = 0.6;

/// The lit reading was taken between the two dark ones, so the room's light was off their mean by half the unrest.
vision::LightValue value_of(hal::Look look, double drift = 0) { return {1.0 * look.signal, look.unrest / 2.0 + drift}; }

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
  if (read_references(Pace::kInPassing) || read_references(Pace::kAtRest)) return;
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
  queue_look(layout_.bare_patch, pace);
  const std::array places{layout_.robot_reference, layout_.visitor_reference, layout_.empty_reference};
  const std::vector<std::size_t> order = queue_looks(places, layout_.cell({8}), pace);
  const std::vector<hal::Look> looks = trolley_.run();

  first_patch_ = looks.front();
  std::array<hal::Look, 3> seen;
  for (std::size_t stop = 0; stop < order.size(); ++stop) seen.at(order[stop]) = looks.at(stop + 1);
  references_ = {1.0 * seen[0].signal, 1.0 * seen[1].signal, 1.0 * seen[2].signal};
  log::debug(
      fmt::format("References: robot {}, visitor {}, empty {}.", seen[0].signal, seen[1].signal, seen[2].signal));
  try {
    vision::require_contrast(references_, rules_);
  } catch (const Error&) {
    return false;
  }
  const auto steady = [&](hal::Look look, Piece piece) {
    return look.unrest <= kMostReferenceUnrest * references_.gap(piece);
  };
  return steady(seen[0], Piece::kRobot) && steady(seen[1], Piece::kVisitor) && steady(seen[2], Piece::kEmpty);
}

bool LightEyes::read_cells(game::CellSet cells, Pace pace) {
  std::vector<Station> places;
  for (const game::Cell cell : cells) places.push_back(layout_.cell(cell));
  const std::vector<std::size_t> order = queue_looks(places, layout_.bare_patch, pace);
  queue_look(layout_.bare_patch, pace);
  // The platform is on the way to wherever the turn goes next, so it is read now.
  const std::vector<hal::Look> looks = trolley_.look_at(layout_.platform).go(layout_.platform).run();

  const double drift = std::abs(looks.at(order.size()).signal - first_patch_.signal);
  platform_ = looks.back();
  if (!scan_) scan_.emplace();
  scan_->references = references_;
  for (std::size_t stop = 0; stop < order.size(); ++stop) {
    scan_->cells.at(cells.nth(static_cast<int>(order[stop])).index()) = value_of(looks[stop], drift);
  }
  // A fading sensor makes grey look like blue and white like grey, so no cell can be trusted then.
  const bool steady = drift <= std::max(rules_.margin * references_.smallest_gap(), 0.8 * rules_.least_contrast);
  if (!steady) {
    for (vision::LightValue& cell : scan_->cells)
      cell.slack = references_.gap(Piece::kRobot) + references_.gap(Piece::kVisitor);
  }
  return steady;
}

vision::BoardReading LightEyes::scan() {
  const auto unread = [&] { return vision::classify(*scan_, rules_).unread(); };
  const auto read_board = [&] {
    return read_cells(~game::CellSet(), Pace::kInPassing) && (unread().empty() || read_cells(unread(), Pace::kAtRest));
  };
  if (!read_board() || !unread().empty()) {
    log::info("The scan is in doubt, so it is done again with fresh references.");
    LightEyes::calibrate();
    if (!read_board()) {
      throw refusal("sensor_drift", "The light sensor's readings drifted during the scan, twice.",
                    "Fit a fresh battery and keep shadows off the table, then press Run again.");
    }
  }
  return vision::classify(*scan_, rules_);
}

bool LightEyes::piece_on_platform() {
  const auto shows_piece = [&](hal::Look look) {
    return vision::is_raised_robot_piece(references_, value_of(look), rules_);
  };
  if (platform_ && shows_piece(*platform_)) return true;
  return shows_piece(trolley_.stop_and_look_at(layout_.platform).run().back());
}

bool LightEyes::piece_landed_in(game::Cell cell) {
  // The sensor is on the head, so it would confirm a piece dropped in the wrong place by a head that had been pushed
  // by whole pegs. The count to the end stops rules that out.
  const auto landed = [&](Pace pace) {
    queue_look(layout_.cell(cell), pace);
    const hal::Look look = trolley_.go_by_end_stops(layout_.neutral).run().back();
    const double shortfall = (references_.robot - look.signal) / (references_.robot - references_.empty);
    return vision::classify(references_, value_of(look), rules_).piece == Piece::kRobot &&
           shortfall <= kDropMarginShare * rules_.margin;
  };
  if (landed(Pace::kInPassing)) return true;
  LightEyes::calibrate();
  return landed(Pace::kAtRest);
}

bool PhotographEyes::piece_on_platform() {
  LightEyes::calibrate();
  return LightEyes::piece_on_platform();
}

}  // namespace ttt::controller
