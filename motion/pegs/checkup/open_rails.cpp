#include "motion/pegs/checkup/open_rails.hpp"

#include <fmt/core.h>

#include <cmath>

#include "motion/pegs/error_codes.hpp"
#include "motion/pegs/faults.hpp"
#include "motion/pegs/stepwise/stepper.hpp"
#include "motion/topics.hpp"

namespace ttt::motion::pegs {
namespace {

/// At half power this takes a carriage between 7 and 75 mm, which a ruler can show and half a rail has room for.
constexpr int kNudgeMs = 500;
constexpr double kLeastNudgeMm = 4;

Error left_open(std::string_view what) {
  return fault(codes::kUnanswered, fmt::format("A rail without end stops cannot be measured without {}.", what),
               "Run `ttt setup` again, and answer that question.");
}

std::vector<double> require_pair(Person& person, const std::string& question, std::string_view topic,
                                 std::string_view what) {
  const std::optional<std::vector<double>> answer = person.numbers(2, question, topic);
  if (!answer) throw left_open(what);
  return *answer;
}

/// Asks how the rail is built, once the nudge has shown its direction and roughly its speed.
RoughAxis ask_about_rail(Person& person, hal::Motor axis, AxisConfig rail, double span_mm, double nudge_mm,
                         bool pressed) {
  const char* const name = hal::axis_name(axis);
  const char* const home = axis == hal::kX ? "left" : "top";
  const std::vector<double> count = require_pair(
      person,
      fmt::format("How many pegs has the {} rail, and how many of them has its switch reached or passed, from the {}?",
                  name, home),
      axis == hal::kX ? topics::kXPegs : topics::kYPegs, "a count of its pegs");
  const std::vector<double> ends =
      require_pair(person,
                   fmt::format("How many mm can the {} carriage go beyond the middle of the first peg, at the {}, and "
                               "beyond that of the last, before it falls?",
                               name, home),
                   axis == hal::kX ? topics::kXOverhang : topics::kYOverhang, "the room at its ends");
  const bool whole = count[0] == std::round(count[0]) && count[1] == std::round(count[1]);
  if (!whole || count[0] < kFewestPegs || count[0] > kMostPegs || count[1] < (pressed ? 1 : 0) || count[1] > count[0]) {
    throw fault(
        codes::kUnanswered,
        fmt::format("The {} switch cannot have reached {:g} of {:g} pegs.", name, count[1], count[0]),
        fmt::format("A rail has {} to {} pegs. Count them, and run `ttt setup` again.", kFewestPegs, kMostPegs));
  }
  constexpr double kLeastOverhangMm = 6;
  if (std::min(ends[0], ends[1]) < kLeastOverhangMm) {
    throw fault(codes::kEndOfRail, fmt::format("The {} carriage has no room to brake at its outermost pegs.", name),
                fmt::format("Leave at least {:g} mm of rail beyond each, or fit end stops.", kLeastOverhangMm));
  }

  rail.reversed = rail.reversed != (nudge_mm < 0);
  rail.pegs_mm = {ends[0], ends[0] + span_mm};
  rail.travel_mm = ends[0] + span_mm + ends[1];
  const int percent = std::min(kCautiousPercent, rail.power_percent);
  return {rough_axis(rail, static_cast<int>(count[0]), span_mm, 1000 * std::abs(nudge_mm) / kNudgeMs, percent),
          2 * static_cast<int>(count[1]) - (pressed ? 1 : 0)};
}

/// A switch that is dead would let the carriage run off its rail, so it is tried on the way back past the middle.
int prove_switch(AxisDriver& driver, const RoughAxis& rough, double nudge_mm) {
  constexpr double kPastTheMiddleMm = 60;
  const int direction = nudge_mm < 0 ? 1 : -1;
  const double limit_ms = 1000 * (std::abs(nudge_mm) + kPastTheMiddleMm) / rough.axis.slow_speed_mm_per_s;
  const hal::AxisTrace trace = driver.run(driver.move(direction, rough.axis.slow_power_percent, 1, limit_ms));
  if (trace.edges == 0) throw stalled(driver.axis(), trace.pressed, false, "");
  return rough.zone + direction * trace.edges;
}

}  // namespace

std::optional<RoughAxes> ask_about_open_rails(const Inspection& inspection, const Machine& machine,
                                              const std::optional<std::vector<double>>& spans_mm) {
  Person& person = inspection.checkup.person();
  if (!spans_mm || !person.ask_about(topics::kPushToMiddle,
                                     "Push each carriage that has no end stops to about the middle of its rail, mark "
                                     "where the grip point is, and press Enter.")) {
    return std::nullopt;
  }
  std::array<hal::AxisTrace, hal::kAxisCount> nudges;
  for (const hal::Motor axis : hal::kAxes) {
    if (machine.axes[axis].end_stops) continue;
    AxisDriver driver(inspection.device, axis, machine.axes[axis].reversed);
    hal::AxisMove nudge = driver.move(1, std::min(kCautiousPercent, machine.axes[axis].power_percent), 0, 0);
    nudge.run_on_ms = kNudgeMs;
    nudges[axis] = driver.run(nudge);
  }
  const std::vector<double> way = require_pair(
      person,
      "How many mm has the grip point moved from your mark to the right, and how many down? Left and up are negative.",
      topics::kWayMoved, "the way that it moved");

  RoughAxes rough;
  for (const hal::Motor axis : hal::kAxes) {
    if (machine.axes[axis].end_stops) continue;
    if (std::abs(way[axis]) < kLeastNudgeMm) {
      throw fault(codes::kNoPegs,
                  fmt::format("The {} carriage hardly moved while its motor ran.", hal::axis_name(axis)),
                  "Refit its belt, see that it slides freely, and check the motor's cable.");
    }
    rough[axis] = ask_about_rail(person, axis, machine.axes[axis], (*spans_mm)[axis], way[axis], nudges[axis].pressed);
  }
  for (const hal::Motor axis : hal::kAxes) {
    if (!rough[axis] || nudges[axis].edges > 0) continue;
    AxisDriver driver(inspection.device, axis, rough[axis]->axis.reversed);
    rough[axis]->zone = prove_switch(driver, *rough[axis], way[axis]);
  }
  return rough;
}

RoughAxes trust_open_rails(const Inspection& inspection, const Machine& machine) {
  Stepper stepper(inspection.device, inspection.clock, machine, Procedure::kQuick);
  stepper.go(machine.point(kNeutral));
  RoughAxes rough;
  for (const hal::Motor axis : hal::kAxes) {
    AxisConfig rail = machine.axes[axis];
    if (rail.end_stops) continue;
    const DriveModel model = DriveModel::of(machine, axis);
    rail.travel_mm = rail.length_mm();
    rail.pegs_mm = rail.all_pegs_mm();
    rail.slow_power_percent = model.slow_percent;
    rail.slow_speed_mm_per_s = model.slow_mm_per_s;
    rail.driven_ms = model.driven_ms;
    rough[axis] = {rail, stepper.zone(axis)};
  }
  return rough;
}

}  // namespace ttt::motion::pegs
