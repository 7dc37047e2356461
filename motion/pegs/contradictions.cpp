#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "hal/device.hpp"
#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {
namespace {

std::string section(hal::Motor axis) { return lower(hal::axis_name(axis)) + "_axis"; }

std::optional<Contradiction> in_axis(const Machine& machine, hal::Motor axis) {
  const AxisConfig& config = machine.axes[axis];
  const std::string name = section(axis);
  if (config.peg_width_mm >= config.peg_pitch_mm) {
    return {{{name + ".peg_width_mm", name + ".peg_pitch_mm"},
             "The pegs are so wide that they leave no gaps.",
             "Make peg_width_mm less than peg_pitch_mm."}};
  }
  if (config.first_peg_mm <= config.peg_width_mm / 2) {
    return {{{name + ".first_peg_mm", name + ".peg_width_mm"},
             "Peg 0 would press the switch at the end stop.",
             "Make first_peg_mm more than half of peg_width_mm."}};
  }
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

/// A station with the keys that set it, and whether the grip and the sensor must reach it.
struct LaidOutPlace {
  std::string words;
  std::array<std::string, hal::kAxisCount> keys;
  Station station;
  bool gripped;
  bool seen;
};

std::vector<LaidOutPlace> places(const Layout& layout) {
  const auto named = [](const char* words, const std::string& key, Station station, bool gripped) {
    return LaidOutPlace{words, {"layout." + key, "layout." + key}, station, gripped, true};
  };
  std::vector<LaidOutPlace> all{
      named("the platform", "platform_pegs", layout.platform, true),
      named("the robot's reference", "robot_reference_pegs", layout.robot_reference, false),
      named("the visitor's reference", "visitor_reference_pegs", layout.visitor_reference, false),
      named("the empty reference", "empty_reference_pegs", layout.empty_reference, false)};
  for (const game::Cell cell : game::kCells) {
    all.push_back({fmt::format("cell {}", cell.number),
                   {"layout.column_pegs", "layout.row_pegs"},
                   layout.cell(cell),
                   true,
                   true});
  }
  if (layout.bare_patch != layout.empty_reference) {
    all.push_back(named("the bare patch", "bare_patch_pegs", layout.bare_patch, false));
  }
  return all;
}

std::optional<Contradiction> out_of_reach(const Machine& machine, const LaidOutPlace& place) {
  for (const hal::Motor axis : hal::kAxes) {
    const int pegs = machine.axes[axis].pegs;
    const int gripping = place.station.along(axis);
    const int looking = machine.layout.viewpoint(place.station).along(axis);
    const bool grip_fails = place.gripped && gripping >= pegs;
    if (!grip_fails && (!place.seen || (looking >= 0 && looking < pegs))) continue;
    return {{{place.keys[axis], section(axis) + ".pegs", "layout.sensor_offset_pegs"},
             fmt::format("The {} cannot reach {}: it needs {} peg {}, and the rail has pegs 0 to {}.",
                         grip_fails ? "grip" : "sensor", place.words, hal::axis_name(axis),
                         grip_fails ? gripping : looking, pegs - 1),
             fmt::format("Correct {} or {}.pegs.", place.keys[axis], section(axis))}};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Contradiction> Machine::find_contradiction() const {
  for (const hal::Motor axis : hal::kAxes) {
    if (auto found = in_axis(*this, axis)) return found;
  }
  const LaidOutPlace neutral{"neutral", {"layout.neutral_pegs", "layout.neutral_pegs"}, layout.neutral, true, false};
  if (auto found = out_of_reach(*this, neutral)) return found;

  const std::vector<LaidOutPlace> all = places(layout);
  for (auto place = all.begin(); place != all.end(); ++place) {
    if (auto found = out_of_reach(*this, *place)) return found;
    for (auto other = all.begin(); other != place; ++other) {
      if (other->station != place->station) continue;
      return {{{other->keys[hal::kX], place->keys[hal::kX], place->keys[hal::kY]},
               fmt::format("The layout puts {} and {} in the same place.", other->words, place->words),
               "Give each its own pegs."}};
    }
  }
  return std::nullopt;
}

}  // namespace ttt::motion::pegs
