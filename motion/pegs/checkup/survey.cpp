#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "motion/head/bearings.hpp"
#include "motion/head/lamp.hpp"
#include "motion/pegs/checkup/comparison.hpp"
#include "motion/pegs/checkup/open_rails.hpp"
#include "motion/pegs/error_codes.hpp"
#include "motion/pegs/stepwise/stepper.hpp"
#include "motion/topics.hpp"

namespace ttt::motion::pegs {
namespace {

using head::Bearings;
using head::Mirror;

/// A ruler is read to within this much, so a configured length that is as near has been confirmed.
constexpr double kRulerSlackMm = 2.5;

/// Finds out how a plotter is built. Setup asks the builder first, and the doctor only when the robot cannot tell.
class Survey {
 public:
  Survey(const Inspection& inspection, const Machine& configured, Verdict on_difference)
      : inspection_(inspection),
        checkup_(inspection.checkup),
        person_(checkup_.person()),
        differences_(checkup_, on_difference),
        configured_(configured),
        head_(configured) {}

  /// Returns the machine as it was found, or nothing if an axis cannot be driven.
  std::optional<Machine> run() {
    if (differences_.adjusts()) {
      ask_about_end_stops();
      ask_about_spans();
    }
    if (!head_.feels_its_place() && !checkup_.attempt("open_rails", [&] { find_open_carriages(); }))
      return std::nullopt;
    bool sound = true;
    for (const hal::Motor axis : hal::kAxes)
      sound &= checkup_.attempt(check_of(axis, "switch"), [&] { measure(axis); });
    if (!sound || !checkup_.attempt("directions", [&] { find_directions(); })) return std::nullopt;

    Machine found = compare_axes(differences_, configured_, measured_);
    found.lamp = head_.lamp;
    found.pliers_reversed = head_.pliers_reversed;
    // Whatever moves an open carriage next takes it to be at neutral, which must therefore be on the rail.
    if (!found.feels_its_place()) {
      const Point neutral = found.within_reach(found.point(kNeutral));
      found.layout_mm.neutral = {neutral.x_mm, neutral.y_mm};
    }
    return found;
  }

 private:
  void ask_about_end_stops() {
    constexpr int kMostTries = 5;
    for (int tries = 0; tries < kMostTries; ++tries) {
      const std::string answer =
          person_.ask_about(topics::kEndStops, "Which rails have an end stop at both ends? [both/x/y/none]")
              .value_or("");
      if (answer.empty()) return;
      if (answer != "both" && answer != "x" && answer != "y" && answer != "none") {
        person_.advise("Answer both, x, y or none, or press Enter to keep what the config says.");
        continue;
      }
      for (const hal::Motor axis : hal::kAxes) {
        const bool stops = answer == "both" || answer == (axis == hal::kX ? "x" : "y");
        if (std::exchange(head_.axes[axis].end_stops, stops) == stops) continue;
        differences_.note(check_of(axis, "end_stop"), codes::kWrongEndStops,
                          fmt::format("The {} rail has {}end stops.", hal::axis_name(axis), stops ? "" : "no "),
                          fmt::format("{}.end_stops = {}", section_of(axis), stops));
      }
      return;
    }
  }

  void ask_about_spans() {
    constexpr double kShortestMm = 50;
    constexpr double kLongestMm = 5000;
    spans_mm_ = person_.numbers(
        2, "How many mm is it from the middle of the first peg to that of the last, on the X rail and on the Y rail?",
        topics::kPegSpans);
    if (spans_mm_ && (std::ranges::min(*spans_mm_) < kShortestMm || std::ranges::max(*spans_mm_) > kLongestMm)) {
      person_.advise(
          fmt::format("That is not from {:g} to {:g} mm, so the config's lengths stay.", kShortestMm, kLongestMm));
      spans_mm_.reset();
    }
    if (!spans_mm_) {
      return checkup_.skip(
          "spans",
          "The pegs are taken to be as far apart as the config says. Every length and speed below rests on that.");
    }
    for (const hal::Motor axis : hal::kAxes) {
      const double configured_mm = configured_.axes[axis].span_mm();
      if (std::abs((*spans_mm_)[axis] - configured_mm) <= kRulerSlackMm) (*spans_mm_)[axis] = configured_mm;
    }
  }

  void find_open_carriages() {
    if (const std::optional<RoughAxes> told = ask_about_open_rails(inspection_, head_, spans_mm_)) {
      open_ = *told;
      for (const hal::Motor axis : hal::kAxes) {
        if (open_[axis]) turned_[axis] = open_[axis]->axis.reversed != configured_.axes[axis].reversed;
      }
      return;
    }
    const auto newly_open = [&](hal::Motor axis) {
      return configured_.axes[axis].end_stops && !head_.axes[axis].end_stops;
    };
    if (std::ranges::any_of(hal::kAxes, newly_open)) {
      throw fault(codes::kUnanswered, "A rail without end stops cannot be measured without its builder's help.",
                  "Run `ttt setup` again, and answer its questions about the rails.");
    }
    open_ = trust_open_rails(inspection_, head_);
  }

  static RoughAxis count_between_stops(AxisDriver& driver, const AxisConfig& rail, std::optional<double> span_mm) {
    try {
      return count_pegs(driver, rail, span_mm);
    } catch (const Error& error) {
      if (error.error_code() != codes::kPegTimeout && error.error_code() != codes::kNoPegs) throw;
      throw fault(error.error_code(), error.what(),
                  "If the carriage has left its rail, it has no end stops: put it back, and say so to `ttt setup`.");
    }
  }

  void measure(hal::Motor axis) {
    const AxisConfig& rail = open_[axis] ? open_[axis]->axis : head_.axes[axis];
    AxisDriver driver(inspection_.device, axis, rail.reversed);
    const std::optional<double> span_mm = spans_mm_ ? std::optional((*spans_mm_)[axis]) : std::nullopt;
    const AxisFit fit = survey_axis(driver, open_[axis] ? *open_[axis] : count_between_stops(driver, rail, span_mm));
    if (!span_mm && !gives_scale(rail, fit.axis)) {
      throw fault(
          codes::kPegsUneven,
          fmt::format("The {} rail has {} pegs, spaced otherwise than the config's {}, so no length on it is known.",
                      hal::axis_name(axis), fit.axis.peg_count(), rail.peg_count()),
          "Run `ttt setup`, and tell it how far it is from the first peg to the last.");
    }
    measured_[axis] = {fit.axis, driver.bounce_ms()};
    at_.along(axis) = fit.head_mm;
    checkup_.pass(check_of(axis, "switch"), "The motor moves the carriage, and every peg presses the switch.");
  }

  [[nodiscard]] MeasuredAxes mirrored_axes(Mirror mirror) const {
    MeasuredAxes axes = measured_;
    for (const hal::Motor axis : hal::kAxes) {
      if (mirror[axis]) axes[axis].built = turned_round(axes[axis].built);
    }
    return axes;
  }

  [[nodiscard]] Machine mirrored(Mirror mirror) const {
    Machine machine = with_axes(configured_, mirrored_axes(mirror));
    machine.lamp = head_.lamp;
    machine.pliers_reversed = head_.pliers_reversed;
    return machine;
  }

  /// Takes the head from wherever the survey has left it to a point of the machine as it is now believed to be.
  void go(Point target) {
    Machine machine = mirrored({});
    machine.layout_mm.neutral = {at_.x_mm, at_.y_mm};
    Stepper stepper(inspection_.device, inspection_.clock, machine, Procedure::kQuick);
    stepper.go(target);
    at_ = *stepper.position();
  }

  void ask_about_direction(hal::Motor axis) {
    if (turned_[axis] || !head_.axes[axis].end_stops) return;
    Point home = at_;
    home.along(axis) = measured_[axis].built.peg_mm(0);
    go(home);
    const std::optional<bool> at_home =
        axis == hal::kX
            ? person_.yes_or_no("Is the head nearer the left end of its rail, on the side of cell 1?", topics::kXAtHome)
            : person_.yes_or_no("Is the trolley nearer the top end of its rail, on the side of cell 1?",
                                topics::kYAtHome);
    if (at_home) turn(axis, !*at_home);
  }

  void turn(hal::Motor axis, bool wrong) {
    turned_[axis] = wrong;
    if (wrong) measured_[axis].built = turned_round(measured_[axis].built);
  }

  void find_directions() {
    const auto ask = [&] {
      for (const hal::Motor axis : hal::kAxes) ask_about_direction(axis);
    };
    if (differences_.adjusts()) ask();
    // A piece that is still held belongs on the platform, but setup does not know yet where that is.
    go(mirrored({}).point(differences_.adjusts() ? kNeutral : kPlatform));
    const bool sees = check_lamp_and_pliers(inspection_, differences_, head_);
    if (!head_.feels_its_place()) go(mirrored({}).point(kNeutral));

    if (sees && (!turned_[hal::kX] || !turned_[hal::kY])) {
      const Bearings seen = head::find_bearings(inspection_, [&](Mirror mirror) {
        const auto would_fall = [&](hal::Motor axis) { return mirror[axis] && !measured_[axis].built.end_stops; };
        return std::ranges::any_of(hal::kAxes, would_fall) ? nullptr : std::make_unique<Machine>(mirrored(mirror));
      });
      for (const hal::Motor axis : hal::kAxes) {
        if (!turned_[axis] && seen[axis]) turn(axis, *seen[axis]);
      }
    }
    if (!differences_.adjusts()) ask();
    for (const hal::Motor axis : hal::kAxes) {
      note_direction(differences_, axis, turned_[axis], configured_.axes[axis].reversed);
    }
  }

  const Inspection& inspection_;
  Checkup& checkup_;
  Person& person_;
  Differences differences_;
  const Machine& configured_;
  /// This is the configured machine with the end stops, the lamp and the pliers as they have been found.
  Machine head_;
  std::optional<std::vector<double>> spans_mm_;
  RoughAxes open_;
  MeasuredAxes measured_;
  /// For each axis, this says whether it has been found to run the other way than configured.
  Bearings turned_;
  Point at_;
};

}  // namespace

bool Machine::measure(const Inspection& inspection, Verdict on_difference) {
  const std::optional<Machine> found = Survey(inspection, *this, on_difference).run();
  if (found) *this = *found;
  return found.has_value();
}

}  // namespace ttt::motion::pegs
