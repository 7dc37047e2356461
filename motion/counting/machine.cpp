#include "motion/counting/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "motion/head/findings.hpp"
#include "motion/head/route.hpp"
#include "motion/head/settings.hpp"
#include "motion/head/work.hpp"

namespace ttt::motion::counting {

int AxisConfig::degrees_for(double belt_mm) const {
  const double count_degrees = 360.0 / counts_per_turn;
  const double counts = std::round((reversed ? -belt_mm : belt_mm) * degrees_per_mm / count_degrees);
  return static_cast<int>(std::lround(counts * count_degrees));
}

double AxisConfig::running_ms(const hal::AxisRotation& rotation) const {
  return 1000 * std::abs(belt_mm_for(rotation.degrees)) / speed_mm_per_s * power_percent / rotation.power_percent;
}

std::vector<Setting> Machine::settings() {
  std::vector<Setting> all;
  for (const hal::Motor motor : hal::kAxes) {
    AxisConfig& axis = axes[motor];
    const std::string in = head::section_of(motor) + ".";
    const AxisTerms named = terms(motor);
    all.insert(
        all.end(),
        {
            {in + named.travel_key(), &axis.travel_mm, "From one end stop to the other.", 20, 3000},
            {in + named.ratio_key, &axis.degrees_per_mm, named.ratio_comment, kLeastRatio, kMostRatio},
            {in + named.backlash_key(), &axis.backlash_mm, "The travel that is lost on turning round.", 0, 10},
            {in + "reversed", &axis.reversed, "True if the motor's forward direction moves towards home."},
            {in + "power_percent", &axis.power_percent, "The motor's power.", 10, 100},
            {in + named.speed_key(), &axis.speed_mm_per_s, "The speed at power_percent, with a fresh battery.", 2,
             1000},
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
    return {{{in + terms(motor).speed_key(), in + "homing_power_percent", in + terms(motor).travel_key()},
             fmt::format("The {} axis could take {:.0f} s to home, and {:g} s is the most.", hal::axis_name(motor),
                         homing_s, kLongestHomingS),
             "Correct its speed and its travel, or gear it up."}};
  }
  return std::nullopt;
}

Point Machine::clear_of_stops(Point carriages) const {
  // A carriage that touched its end stop on the way would seem to have jammed.
  constexpr double kClearMm = 3;
  constexpr double kClearCounts = 3;
  for (const hal::Motor motor : hal::kAxes) {
    const AxisConfig& axis = axes[motor];
    const double clear_mm = std::max(kClearMm / lever(motor), kClearCounts * axis.coarseness_mm());
    carriages.along(motor) = std::max(std::min(carriages.along(motor), axis.travel_mm - clear_mm), clear_mm);
  }
  return carriages;
}

Point Machine::within_reach(Point wanted) const {
  const Point carriages = carriages_for(wanted);
  const Point clear = clear_of_stops(carriages);
  return clear == carriages ? wanted : grip_for(clear);
}

double Machine::travel_ms(Procedure procedure, Point from, Point to) const {
  return head::rails_travel_ms({axes[hal::kX].speed_mm_per_s, axes[hal::kY].speed_mm_per_s}, procedure,
                               carriages_for(from), carriages_for(to));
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
  const Point start = carriages_for(from);
  Point to;
  std::array<double, hal::kAxisCount> arrival_ms{};
  for (const hal::Motor motor : hal::kAxes) {
    const AxisConfig& axis = axes[motor];
    hal::AxisRotation turn = rotation.axes[motor];
    const double belt_mm = axis.belt_mm_for(turn.degrees);
    to.along(motor) = std::clamp(start.along(motor) + belt_mm, 0.0, axis.travel_mm);
    turn.degrees = axis.degrees_for(to.along(motor) - start.along(motor));
    arrival_ms[motor] = axis.running_ms(turn);
  }
  std::vector<Waypoint> path = head::rails_path(start, to, arrival_ms);
  path.push_back(head::after_work(*this, rotation.then, to, std::ranges::max(arrival_ms)));
  for (Waypoint& point : path) point.at = grip_for(point.at);
  return path;
}

}  // namespace ttt::motion::counting
