#include "motion/pegs/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "hal/core/light_meter.hpp"
#include "motion/pegs/faults.hpp"
#include "motion/pegs/rolling/plotter.hpp"
#include "motion/pegs/stepwise/stepper.hpp"

namespace ttt::motion::pegs {
namespace {

/// A piece that is dropped further than this from the middle of its cell is hard to read in passing.
constexpr double kMostOvershootMm = 6.5;
/// A reading in passing begins before the middle of a piece, and must end while the sensor is still over it.
constexpr double kLongestReadingMm = 16;

bool is_on_pegs(const Machine& machine) {
  const auto even = [](const AxisConfig& axis) { return axis.pegs_mm.empty() && axis.end_stops; };
  return std::ranges::all_of(machine.axes, even) && machine.layout_mm == MeasuredLayout();
}

/// Returns why an axis is too fast for the rolling gait, in words that follow "The X axis", or nothing.
std::optional<std::string> too_fast_to_roll(const Machine& machine, hal::Motor axis) {
  const AxisConfig& rail = machine.axes[axis];
  // A carriage with worse brakes than the usual one's scatters more, so it has to come to rest on its peg.
  const bool brakes_well = rail.braked_ms <= 1.2 * AxisConfig().braked_ms;
  const double overshoot_mm = machine.overshoot_mm(axis);
  if (overshoot_mm > (brakes_well ? kMostOvershootMm : std::min(kMostOvershootMm, rail.peg_width_mm / 2))) {
    return fmt::format("would come to rest {:.0f} mm past its peg", overshoot_mm);
  }
  const double reading_mm = rail.speed_mm_per_s * machine.samples * hal::kSamplePeriodMs / 1000;
  if (reading_mm > kLongestReadingMm) return fmt::format("would travel {:.0f} mm during one reading", reading_mm);
  return std::nullopt;
}

/// Returns the time at top speed for the way of a turn that plays the middle cell.
double rough_turn_s(const Machine& machine) {
  std::vector<Place> route{kPlatform, kRobotReference, kVisitorReference, kEmptyReference};
  for (const int number : {7, 8, 9, 6, 3, 2, 5, 4, 1}) route.push_back(Place::of(game::Cell{number}));
  route.insert(route.end(), {kPlatform, Place::of(game::Cell{5}), kNeutral});
  double total_ms = 0;
  for (Place at = kNeutral; const Place next : route)
    total_ms += machine.travel_ms(Procedure::kQuick, machine.point(std::exchange(at, next)), machine.point(next));
  return total_ms / 1000;
}

}  // namespace

double AxisConfig::peg_mm(int peg) const {
  if (pegs_mm.empty()) return first_peg_mm + peg * peg_pitch_mm;
  const int last = peg_count() - 1;
  const int nearest = std::clamp(peg, 0, last);
  return pegs_mm[static_cast<std::size_t>(nearest)] + (peg - nearest) * (pegs_mm.back() - pegs_mm.front()) / last;
}

std::vector<double> AxisConfig::all_pegs_mm() const {
  std::vector<double> all;
  all.reserve(static_cast<std::size_t>(peg_count()));
  for (int peg = 0; peg < peg_count(); ++peg) all.push_back(peg_mm(peg));
  return all;
}

int AxisConfig::nearest_peg(double position_mm) const {
  const std::vector<double> all = all_pegs_mm();
  const auto distance = [&](double middle_mm) { return std::abs(middle_mm - position_mm); };
  return static_cast<int>(std::ranges::min_element(all, {}, distance) - all.begin());
}

double Machine::overshoot_mm(hal::Motor axis) const {
  const AxisConfig& rail = axes[axis];
  return rail.speed_mm_per_s * (rail.braked_ms + debounce_ms) / 1000 - rail.peg_width_mm / 2;
}

bool Machine::rolls() const {
  return is_on_pegs(*this) && !too_fast_to_roll(*this, hal::kX) && !too_fast_to_roll(*this, hal::kY);
}

std::vector<std::string> Machine::cautions() const {
  constexpr double kLongTurnS = 60;
  std::vector<std::string> found;
  for (const hal::Motor axis : hal::kAxes) {
    const std::optional<std::string> why = too_fast_to_roll(*this, axis);
    if (!why || !is_on_pegs(*this)) continue;
    found.push_back(
        fmt::format("At {:g} mm/s the {} axis {}, so the head will go slower and stop at every place. Run `ttt setup` "
                    "to measure it.",
                    axes[axis].speed_mm_per_s, hal::axis_name(axis), *why));
  }
  if (const double turn_s = rough_turn_s(*this); turn_s > kLongTurnS) {
    found.push_back(
        fmt::format("A turn will take about {:.0f} s. Check speed_mm_per_s and the lengths of both axes.", turn_s));
  }
  return found;
}

std::unique_ptr<Mechanism> Machine::make(hal::Device& device, hal::Clock& clock, Procedure procedure) const {
  if (rolls()) return make_rolling_plotter(device, clock, *this, procedure);
  return head::Machine::make(device, clock, procedure);
}

std::unique_ptr<head::Driver> Machine::make_driver(hal::Device& device, hal::Clock& clock, Procedure procedure) const {
  return std::make_unique<Stepper>(device, clock, *this, procedure);
}

JogSteps Machine::jog_steps_to(Point at) const {
  return {axes[hal::kX].nearest_peg(at.x_mm), axes[hal::kY].nearest_peg(at.y_mm)};
}

Point Machine::jog_target(Point from, JogSteps steps) const {
  const JogSteps start = jog_steps_to(from);
  const Station station{start.x + steps.x, start.y + steps.y};
  require_pegs(*this, station);
  // An axis that is not jogged stays where it is, even between two pegs.
  const Point peg = point(station);
  return {steps.x == 0 ? from.x_mm : peg.x_mm, steps.y == 0 ? from.y_mm : peg.y_mm};
}

hal::Tuning Machine::tuning() const {
  hal::Tuning result;
  for (const hal::Motor axis : hal::kAxes) {
    result.reversed[axis] = axes[axis].reversed;
    result.power_percent[axis] = static_cast<std::uint8_t>(axes[axis].power_percent);
  }
  result.reversed[hal::kPliers] = pliers_reversed;
  result.power_percent[hal::kPliers] = static_cast<std::uint8_t>(pliers_power_percent);
  result.debounce_ms = static_cast<std::uint8_t>(debounce_ms);
  result.samples = static_cast<std::uint8_t>(samples);
  // A standing start costs spin_up_ms, and wins about half of that back: the axis rests past its peg's leading edge.
  result.start_lag_ms = static_cast<std::uint8_t>(spin_up_ms / 2);
  result.peg_timeout_ms = static_cast<std::uint16_t>(peg_timeout_ms);
  result.settle_ms = static_cast<std::uint16_t>(settle_ms);
  result.stroke_ms = static_cast<std::uint16_t>(stroke_ms);
  result.own_light = has_own_light();
  result.lamp_ms = static_cast<std::uint16_t>(lamp_ms);
  return result;
}

JsonObject Machine::describe_axis(hal::Motor axis) const {
  const AxisConfig& rail = axes[axis];
  JsonObject fields;
  fields.set("pegs", rail.peg_count()).set("first_peg_mm", rail.peg_mm(0)).set("peg_pitch_mm", rail.mean_pitch_mm());
  if (!rail.pegs_mm.empty()) fields.set("pegs_mm", rail.pegs_mm);
  return fields;
}

}  // namespace ttt::motion::pegs
