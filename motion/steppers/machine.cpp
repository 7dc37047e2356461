#include "motion/steppers/machine.hpp"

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

namespace ttt::motion::steppers {

int AxisConfig::homing_steps() const {
  constexpr double kRailsToTry = 1.1;
  return static_cast<int>(std::ceil(kRailsToTry * (travel_mm + backlash_mm) / step_mm));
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
            {in + "step_mm", &axis.step_mm, "How far a quarter turn of the ratchet moves the carriage.", 0.5, 8},
            {in + "backlash_mm", &axis.backlash_mm, "The travel that is lost on turning round.", 0, 10},
            {in + "reversed", &axis.reversed, "True if the motor's forward direction moves towards home."},
            {in + "pulse_ms", &axis.pulse_ms, "The pulse for one step at 9 V. A weaker battery gets longer ones.", 5,
             1000},
            {in + "rest_ms", &axis.rest_ms, "The pause after each pulse, in which the pawl comes back.", 5, 1000},
        });
  }
  all.push_back({"motion.settle_ms", &settle_ms, "How long the head takes to come to rest after a step.", 0, 2000});
  head::add_pliers_settings(all, *this);
  head::add_layout_settings(all, *this);
  head::add_light_settings(all, *this);
  return all;
}

std::optional<Contradiction> Machine::find_contradiction() const {
  // A turn crosses each rail about a dozen times, and has five minutes.
  constexpr double kLongestCrossingS = 18;
  for (const hal::Motor motor : hal::kAxes) {
    const double crossing_s = axes[motor].travel_mm / axes[motor].speed_mm_per_s();
    if (crossing_s <= kLongestCrossingS) continue;
    const std::string in = head::section_of(motor) + ".";
    return {{{in + "pulse_ms", in + "rest_ms", in + "step_mm", in + "travel_mm"},
             fmt::format("The {} axis would take {:.0f} s to cross its rail, and {:g} s is the most.",
                         hal::axis_name(motor), crossing_s, kLongestCrossingS),
             "Correct its pulses and its step, or gear it up."}};
  }
  return head::contradiction_in_layout(
      *this, [&](const head::LaidOutPlace& place) { return head::beyond_the_rails(*this, place); });
}

double Machine::travel_ms(Procedure procedure, Point from, Point to) const {
  return head::rails_travel_ms({axes[hal::kX].speed_mm_per_s(), axes[hal::kY].speed_mm_per_s()}, procedure, from, to);
}

JsonObject Machine::describe_axis(hal::Motor axis) const { return JsonObject().set("step_mm", axes[axis].step_mm); }

std::vector<Waypoint> Machine::estimate_path(const hal::Move& move, Point from) const {
  Point to;
  std::array<double, hal::kAxisCount> arrival_ms{};
  double braked_ms = 0;
  for (const hal::Motor motor : hal::kAxes) {
    const AxisConfig& axis = axes[motor];
    const hal::AxisMove& train = move.axes[motor];
    const double step_mm = (train.power_percent < 0) != axis.reversed ? -axis.step_mm : axis.step_mm;
    const double period_ms = train.run_on_ms + train.rest_ms;
    to.along(motor) = std::clamp(from.along(motor) + train.pulses * step_mm, 0.0, axis.travel_mm);
    arrival_ms[motor] = std::abs(to.along(motor) - from.along(motor)) / axis.step_mm * period_ms;
    braked_ms = std::max(braked_ms, train.pulses * period_ms);
  }
  std::vector<Waypoint> path = head::rails_path(from, to, arrival_ms);
  path.push_back(head::after_work(*this, move, to, braked_ms));
  return path;
}

void Machine::learn_places(const Inspection& inspection) { head::learn_places_and_backlash(inspection, *this); }

}  // namespace ttt::motion::steppers
