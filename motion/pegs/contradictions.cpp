#include "motion/head/contradictions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "hal/device.hpp"
#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {
namespace {

/// No device runs a motor for much longer than this at a stretch.
constexpr double kLongestCrossingS = 60;

std::optional<Contradiction> in_pegs(const AxisConfig& config, const std::string& name) {
  const bool listed = !config.pegs_mm.empty();
  const std::vector<double> pegs = config.all_pegs_mm();
  if (!std::ranges::is_sorted(pegs)) {
    return {{{name + ".pegs_mm"}, "The pegs are out of order.", "List them from the home end outwards."}};
  }
  const auto touch = [&](double one, double next) { return next - one <= config.peg_width_mm; };
  if (std::ranges::adjacent_find(pegs, touch) != pegs.end()) {
    return {{{name + ".peg_width_mm", name + (listed ? ".pegs_mm" : ".peg_pitch_mm")},
             "The pegs are so wide that they leave no gaps.",
             listed ? "Keep the pegs further apart than peg_width_mm." : "Make peg_width_mm less than peg_pitch_mm."}};
  }
  if (config.end_stops && pegs.front() <= config.peg_width_mm / 2) {
    return {{{name + (listed ? ".pegs_mm" : ".first_peg_mm"), name + ".peg_width_mm"},
             "Peg 0 would press the switch at the end stop.",
             fmt::format("Make {} more than half of peg_width_mm.", listed ? "the first of pegs_mm" : "first_peg_mm")}};
  }
  if (config.length_mm() <= pegs.back() + (config.end_stops ? config.peg_width_mm / 2 : 0)) {
    return {{{name + ".travel_mm"},
             fmt::format("The rail ends at {:g} mm, before the switch has left the last peg.", config.length_mm()),
             fmt::format("Make travel_mm more than {:g}, or 0.", pegs.back() + config.peg_width_mm / 2)}};
  }
  return std::nullopt;
}

std::optional<Contradiction> in_drive(const AxisConfig& config, hal::Motor axis) {
  const std::string name = section_of(axis);
  if (const double crossing_s = config.length_mm() / config.speed_mm_per_s; crossing_s > kLongestCrossingS) {
    return {{{name + ".speed_mm_per_s", name + ".pegs", name + ".peg_pitch_mm"},
             fmt::format("The {} axis would take {:.0f} s to cross its rail of {:g} mm, and {:g} s is the most.",
                         hal::axis_name(axis), crossing_s, config.length_mm(), kLongestCrossingS),
             "Correct its speed and its pegs, or gear it up."}};
  }
  if (config.slow_power_percent > config.power_percent) {
    return {{{name + ".slow_power_percent", name + ".power_percent"},
             "The slow power is more than the usual one.",
             "Make slow_power_percent no more than power_percent, or 0."}};
  }
  if (config.slow_speed_mm_per_s > 0 && config.slow_power_percent == 0) {
    return {{{name + ".slow_speed_mm_per_s", name + ".slow_power_percent"},
             "There is a slow speed, but no power to go with it.",
             "Set slow_power_percent too, or make both 0."}};
  }
  return std::nullopt;
}

/// Only the rolling gait leaves the timing of the pegs to the device.
std::optional<Contradiction> in_timing(const Machine& machine, hal::Motor axis) {
  const AxisConfig& config = machine.axes[axis];
  const std::string name = section_of(axis);
  const double ms_per_mm = 1000 / config.speed_mm_per_s;
  const double missed_peg_mm = std::max(2 * config.peg_pitch_mm - config.peg_width_mm, config.first_peg_mm);
  const double least_timeout_ms = std::ceil(missed_peg_mm * ms_per_mm + machine.spin_up_ms);
  if (machine.peg_timeout_ms < least_timeout_ms) {
    return {{{"motion.peg_timeout_ms", name + ".speed_mm_per_s", name + ".peg_pitch_mm"},
             fmt::format("With a timeout of {} ms, one missed peg on the {} axis would pass for its end stop.",
                         machine.peg_timeout_ms, hal::axis_name(axis)),
             fmt::format("Make motion.peg_timeout_ms at least {}.", least_timeout_ms)}};
  }
  const double briefest_ms = std::min(config.peg_width_mm, config.peg_pitch_mm - config.peg_width_mm) * ms_per_mm;
  if (2 * machine.debounce_ms > briefest_ms) {
    return {{{"motion.debounce_ms", name + ".speed_mm_per_s", name + ".peg_width_mm"},
             fmt::format("The {} switch changes every {:.0f} ms, which is too quick to debounce for {} ms.",
                         hal::axis_name(axis), briefest_ms, machine.debounce_ms),
             "Lower motion.debounce_ms, or slow the axis."}};
  }
  return std::nullopt;
}

using head::LaidOutPlace;

std::optional<Contradiction> beyond_the_pegs(const Machine& machine, const LaidOutPlace& place) {
  for (const hal::Motor axis : hal::kAxes) {
    const int pegs = machine.axes[axis].pegs;
    const int gripping = machine.station(place.place).along(axis);
    const int looking = machine.layout.viewpoint(machine.station(place.place)).along(axis);
    const bool grip_fails = place.gripped && gripping >= pegs;
    if (!grip_fails && (!place.seen || (looking >= 0 && looking < pegs))) continue;
    return {{{place.keys[axis], section_of(axis) + ".pegs", "layout.sensor_offset_pegs"},
             fmt::format("The {} cannot reach {}: it needs {} peg {}, and the rail has pegs 0 to {}.",
                         grip_fails ? "grip" : "sensor", place.words, hal::axis_name(axis),
                         grip_fails ? gripping : looking, pegs - 1),
             fmt::format("Correct {} or {}.pegs.", place.keys[axis], section_of(axis))}};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Contradiction> Machine::find_contradiction() const {
  const bool rolling = rolls();
  for (const hal::Motor axis : hal::kAxes) {
    if (auto found = in_pegs(axes[axis], section_of(axis))) return found;
    if (auto found = rolling ? in_timing(*this, axis) : std::nullopt) return found;
    if (auto found = in_drive(axes[axis], axis)) return found;
  }
  return head::contradiction_in_layout(*this, [&](const LaidOutPlace& place) {
    return rolling ? beyond_the_pegs(*this, place) : head::beyond_the_rails(*this, place);
  });
}

}  // namespace ttt::motion::pegs
