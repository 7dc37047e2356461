#include <algorithm>
#include <cmath>

#include "motion/head/interview.hpp"
#include "motion/pegs/error_codes.hpp"
#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {
namespace {

Station nearest_station(const Machine& machine, Point point) {
  // A reference may lie beyond the last peg, where only the sensor reaches.
  const auto peg = [&](hal::Motor axis) {
    const AxisConfig& rail = machine.axes[axis];
    return std::clamp(static_cast<int>(std::lround((point.along(axis) - rail.peg_mm(0)) / rail.mean_pitch_mm())), 0,
                      kMostPegs);
  };
  return {peg(hal::kX), peg(hal::kY)};
}

/// Returns the machine with each place moved to its nearest pegs.
Machine put_on_pegs(const Machine& measured) {
  Machine machine = measured;
  const auto station = [&](Place place) { return nearest_station(measured, measured.point(place)); };
  const std::array cells{station(Place::of(game::Cell{1})), station(Place::of(game::Cell{5})),
                         station(Place::of(game::Cell{9}))};
  const auto pegs = [&](hal::Motor axis) {
    return static_cast<int>(std::lround(measured.sensor_offset().along(axis) / measured.axes[axis].mean_pitch_mm()));
  };
  machine.layout_mm = {};
  machine.layout = {station(kNeutral),
                    station(kPlatform),
                    station(kRobotReference),
                    station(kVisitorReference),
                    station(kEmptyReference),
                    station(kBarePatch),
                    {cells[0].x, cells[1].x, cells[2].x},
                    {cells[0].y, cells[1].y, cells[2].y},
                    {pegs(hal::kX), pegs(hal::kY)}};
  machine.layout.bare_patch = nearest_station(machine, find_bare_patch(machine));
  return machine;
}

/// Returns whether a rolling head keeps its count on a way with every kind of start and turn.
bool keeps_count(const Inspection& inspection, const Machine& machine) {
  Tour tour{.end_at = kPlatform};
  for (const int number : {1, 2, 1, 4, 1, 5, 9, 8, 9, 6, 9, 3, 7}) {
    tour.in_order.push_back({Place::of(game::Cell{number}), Pace::kAtRest});
  }
  const std::unique_ptr<Mechanism> mechanism = machine.make(inspection.device, inspection.clock, Procedure::kQuick);
  try {
    mechanism->connect();
    static_cast<void>(mechanism->look(tour));
    mechanism->check_place_and_park();
  } catch (const Error& error) {
    const ErrorCode code = error.error_code();
    if (code != codes::kPegMiscount && code != codes::kAxisPushed && code != codes::kPegTimeout) throw;
    return false;
  }
  return mechanism->times_lost() == 0;
}

}  // namespace

void Machine::learn_places(const Inspection& inspection) {
  const Machine before = *this;
  if (!head::ask_for_places(inspection, *this)) return;
  const double moved_mm = head::furthest_moved_mm(places_mm(), before.places_mm());
  const Machine on_pegs = put_on_pegs(*this);
  if (before.rolls() && head::furthest_moved_mm(places_mm(), on_pegs.places_mm()) <= head::kSamePlaceMm &&
      !on_pegs.find_contradiction() && keeps_count(inspection, on_pegs)) {
    *this = on_pegs;
  } else {
    head::choose_bare_patch(*this);
  }
  head::report_places(inspection.checkup, moved_mm,
                      rolls() ? "All are on pegs, so the head reads on the move." : "The head stops at each.");
}

}  // namespace ttt::motion::pegs
