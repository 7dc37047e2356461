#include "motion/head/settings.hpp"

#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {
namespace {

using head::kLongestRailMm;

/// Adds a list of millimetres, which takes the place of the `replaced` keys before it once it has items.
void add_list(std::vector<Setting>& all, std::size_t replaced, std::string name, ListTarget list, std::string comment,
              double least_mm = -kLongestRailMm) {
  for (std::size_t back = 1; back <= replaced; ++back) all[all.size() - back].overridden = !list.items->empty();
  all.push_back({std::move(name), list, std::move(comment), least_mm, kLongestRailMm});
}

void add_axis(std::vector<Setting>& all, const std::string& section, AxisConfig& axis) {
  all.insert(all.end(),
             {
                 {section + ".pegs", &axis.pegs, "How many pegs the rail has. The one nearest the home end is peg 0.",
                  kFewestPegs, kMostPegs},
                 {section + ".first_peg_mm", &axis.first_peg_mm, "From the home end to the middle of peg 0.", 2, 200},
                 {section + ".peg_pitch_mm", &axis.peg_pitch_mm,
                  "From the middle of one peg to the middle of the next.", 8, 200},
             });
  add_list(all, 3, section + ".pegs_mm", {&axis.pegs_mm, kFewestPegs, kMostPegs},
           "From the home end to the middle of each peg. It replaces pegs, first_peg_mm and peg_pitch_mm.", 0);
  all.insert(
      all.end(),
      {
          {section + ".peg_width_mm", &axis.peg_width_mm, "For how far a peg presses the switch.", 2, 100},
          {section + ".travel_mm", &axis.travel_mm,
           "From one end of the rail to the other. With 0, it is as long after the last peg as before the first.", 0,
           kLongestRailMm},
          {section + ".end_stops", &axis.end_stops, "False if the carriage would fall off either end of the rail."},
          {section + ".speed_mm_per_s", &axis.speed_mm_per_s,
           "The carriage's speed at power_percent, with a fresh battery.", 10, 1000},
          {section + ".power_percent", &axis.power_percent, "The motor's power.", 10, 100},
          {section + ".reversed", &axis.reversed, "True if the motor's forward direction moves towards home."},
          {section + ".slow_power_percent", &axis.slow_power_percent,
           "The power for short moves and for slowing down. With 0, it is worked out.", 0, 100},
          {section + ".slow_speed_mm_per_s", &axis.slow_speed_mm_per_s,
           "The speed at slow_power_percent. With 0, it is worked out.", 0, 1000},
          {section + ".driven_ms", &axis.driven_ms,
           "The time constant of the speed under power. With 0, it is motion.spin_up_ms.", 0, 1000},
          {section + ".braked_ms", &axis.braked_ms, "The time constant of the speed while braking.", 1, 1000},
          {section + ".backlash_mm", &axis.backlash_mm, "The travel that is lost on turning round.", 0, 10},
          {section + ".scatter_mm", &axis.scatter_mm, "How far a move usually ends from where it should.", 0.1, 5},
      });
}

void add_layout(std::vector<Setting>& all, Layout& layout, MeasuredLayout& measured) {
  const auto add = [&](const std::string& place, Station& station, std::vector<double>& point, const char* comment) {
    all.push_back({"layout." + place + "_pegs", &station, comment, 0, kMostPegs});
    add_list(all, 1, "layout." + place + "_mm", {&point, 2, 2},
             point.empty() ? "The same place in millimetres, if it lies between pegs." : comment);
  };
  add("neutral", layout.neutral, measured.neutral,
      "Where the head parks. A place is [X, Y] of the grip point over it.");
  add("platform", layout.platform, measured.platform, "The platform, where the visitor puts the robot's next piece.");
  add("robot_reference", layout.robot_reference, measured.robot_reference, "A robot's piece that stays there.");
  add("visitor_reference", layout.visitor_reference, measured.visitor_reference, "A visitor's piece that stays there.");
  add("empty_reference", layout.empty_reference, measured.empty_reference, "A patch that looks like an empty cell.");
  add("bare_patch", layout.bare_patch, measured.bare_patch,
      "A patch like the empty reference, near the platform: read after a scan to notice drift.");
  all.push_back(
      {"layout.column_pegs", &layout.columns, "The X pegs of the board's columns, from the left.", 0, kMostPegs});
  add_list(all, 1, "layout.columns_mm", {&measured.columns, 3, 3},
           "The board's columns in millimetres, from the left.");
  all.push_back({"layout.row_pegs", &layout.rows, "The Y pegs of the board's rows, from the top.", 0, kMostPegs});
  add_list(all, 1, "layout.rows_mm", {&measured.rows, 3, 3}, "The board's rows in millimetres, from the top.");
  all.push_back(
      {"layout.sensor_offset_pegs", &layout.sensor_offset, "From the grip point to the light sensor.", -10, 10});
  add_list(all, 1, "layout.sensor_offset_mm", {&measured.sensor_offset, 2, 2},
           "From the grip point to the light sensor, in millimetres.");
}

}  // namespace

std::vector<Setting> Machine::settings() {
  std::vector<Setting> all;
  add_axis(all, "x_axis", axes[hal::kX]);
  add_axis(all, "y_axis", axes[hal::kY]);
  all.insert(
      all.end(),
      {
          {"motion.peg_timeout_ms", &peg_timeout_ms,
           "An axis that meets no peg for this long is at its end stop, or has stalled.", 50, 10'000},
          {"motion.spin_up_ms", &spin_up_ms, "How much time an axis loses in getting up to speed.", 0, 500},
          {"motion.settle_ms", &settle_ms, "How long a braked axis takes to come to rest.", 20, 2000},
          {"motion.debounce_ms", &debounce_ms, "A switch must read the same for this long to count as changed.", 1, 50},
      });
  head::add_pliers_settings(all, *this);
  add_layout(all, layout, layout_mm);
  head::add_light_settings(all, *this);
  return all;
}

}  // namespace ttt::motion::pegs
