#include "motion/encoders/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "motion/head/backlash.hpp"
#include "motion/head/contradictions.hpp"
#include "motion/head/findings.hpp"
#include "motion/head/route.hpp"
#include "motion/head/settings.hpp"
#include "motion/head/work.hpp"

namespace ttt::motion::encoders {

int AxisConfig::degrees_for(double belt_mm) const {
  return static_cast<int>(std::lround((reversed ? -belt_mm : belt_mm) * degrees_per_mm));
}

double AxisConfig::running_ms(const hal::AxisRotation& rotation) const {
  return 1000 * std::abs(belt_mm_for(rotation.degrees)) / speed_mm_per_s * power_percent / rotation.power_percent;
}

std::vector<Setting> Machine::settings() {
  std::vector<Setting> all;
  for (const hal::Motor motor : hal::kAxes) {
    AxisConfig& axis = axes[motor];
    const std::string in = head::section_of(motor) + ".";
    all.insert(
        all.end(),
        {
            {in + "travel_mm", &axis.travel_mm, "From one end stop to the other.", 50, 3000},
            {in + "degrees_per_mm", &axis.degrees_per_mm, "How far the motor turns for each millimetre of travel.", 0.5,
             100},
            {in + "backlash_mm", &axis.backlash_mm, "The travel that is lost on turning round.", 0, 10},
            {in + "reversed", &axis.reversed, "True if the motor's forward direction moves towards home."},
            {in + "power_percent", &axis.power_percent, "The motor's power.", 10, 100},
            {in + "speed_mm_per_s", &axis.speed_mm_per_s,
             "The carriage's speed at power_percent, with a fresh battery.", 10, 1000},
            {in + "homing_power_percent", &axis.homing_power_percent,
             "A power that moves the carriage, but stalls at an end stop before the belt slips.", 10, 100},
            {in + "coast_ms", &axis.coast_ms, "For how long the braked motor runs on, as if at full speed.", 0, 500},
        });
  }
  all.push_back({"motion.stall_ms", &stall_ms, "A motor that gets no further for this long has stalled.", 100, 2000});
  all.push_back({"motion.settle_ms", &settle_ms, "How long a braked axis takes to come to rest.", 20, 2000});
  head::add_pliers_settings(all, *this);
  head::add_layout_settings(all, *this);
  head::add_light_settings(all, *this);
  return all;
}

std::optional<Contradiction> Machine::find_contradiction() const {
  constexpr double kLongestHomingS = 40;
  for (const hal::Motor motor : hal::kAxes) {
    const AxisConfig& axis = axes[motor];
    const double homing_s = axis.running_ms({axis.degrees_for(axis.travel_mm), axis.homing_power_percent}) / 1000;
    if (homing_s <= kLongestHomingS) continue;
    const std::string in = head::section_of(motor) + ".";
    return {{{in + "speed_mm_per_s", in + "homing_power_percent", in + "travel_mm"},
             fmt::format("The {} axis could take {:.0f} s to home, and {:g} s is the most.", hal::axis_name(motor),
                         homing_s, kLongestHomingS),
             "Correct its speed and its travel, or gear it up."}};
  }
  return head::contradiction_in_layout(
      *this, [&](const head::LaidOutPlace& place) { return head::beyond_the_rails(*this, place); });
}

Point Machine::within_reach(Point wanted) const {
  // A carriage that touched its end stop on the way would seem to have jammed.
  constexpr double kClearMm = 3;
  for (const hal::Motor axis : hal::kAxes)
    wanted.along(axis) = std::clamp(wanted.along(axis), kClearMm, axes[axis].travel_mm - kClearMm);
  return wanted;
}

double Machine::travel_ms(Procedure procedure, Point from, Point to) const {
  return head::rails_travel_ms({axes[hal::kX].speed_mm_per_s, axes[hal::kY].speed_mm_per_s}, procedure, from, to);
}

hal::Rotation Machine::rotation(const std::array<hal::AxisRotation, hal::kAxisCount>& turns,
                                const hal::Move& work) const {
  // These allow for a weak battery, for friction and for the slow end of the way.
  constexpr double kSlowest = 2.5;
  constexpr double kCreepingMs = 1000;
  hal::Rotation whole{.axes = turns, .stall_ms = stall_ms, .then = work};
  const double running_ms =
      std::max(axes[hal::kX].running_ms(turns[hal::kX]), axes[hal::kY].running_ms(turns[hal::kY]));
  if (running_ms > 0) whole.then.settle_ms = head::move_ms(settle_ms);
  whole.then.deadline_ms =
      head::deadline_for(whole.then, running_ms > 0 ? kSlowest * running_ms + kCreepingMs + stall_ms : 0);
  return whole;
}

std::vector<Waypoint> Machine::estimate_rotation(const hal::Rotation& rotation, Point from) const {
  Point to;
  std::array<double, hal::kAxisCount> arrival_ms{};
  for (const hal::Motor motor : hal::kAxes) {
    const AxisConfig& axis = axes[motor];
    hal::AxisRotation turn = rotation.axes[motor];
    const double belt_mm = axis.belt_mm_for(turn.degrees);
    to.along(motor) = std::clamp(from.along(motor) + belt_mm, 0.0, axis.travel_mm);
    turn.degrees = axis.degrees_for(to.along(motor) - from.along(motor));
    arrival_ms[motor] = axis.running_ms(turn);
  }
  std::vector<Waypoint> path = head::rails_path(from, to, arrival_ms);
  path.push_back(head::after_work(*this, rotation.then, to, std::ranges::max(arrival_ms)));
  return path;
}

void Machine::learn_places(const Inspection& inspection) {
  Machine taught = *this;
  taught.arrives_outwards = true;
  taught.motion::head::Machine::learn_places(inspection);
  // Places that nobody has measured owe nothing to the backlash.
  const bool measured = std::exchange(layout_mm, taught.layout_mm) != taught.layout_mm;
  for (const hal::Motor motor : hal::kAxes)
    head::fit_backlash(inspection, *this, motor, axes[motor].backlash_mm, measured);
}

}  // namespace ttt::motion::encoders
