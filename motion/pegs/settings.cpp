#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {
namespace {

constexpr int kMostPegs = 60;

void add_axis(std::vector<Setting>& all, const std::string& section, AxisConfig& axis) {
  all.insert(
      all.end(),
      {
          {section + ".pegs", &axis.pegs, "How many pegs the rail has. The one nearest the home end stop is peg 0.", 3,
           kMostPegs},
          {section + ".first_peg_mm", &axis.first_peg_mm, "From the home end stop to the middle of peg 0.", 2, 200},
          {section + ".peg_pitch_mm", &axis.peg_pitch_mm, "From the middle of one peg to the middle of the next.", 8,
           200},
          {section + ".peg_width_mm", &axis.peg_width_mm, "For how far a peg presses the switch.", 2, 100},
          {section + ".speed_mm_per_s", &axis.speed_mm_per_s,
           "The carriage's speed at power_percent, with a fresh battery.", 10, 1000},
          {section + ".power_percent", &axis.power_percent, "The motor's power.", 10, 100},
          {section + ".reversed", &axis.reversed, "True if the motor's forward direction moves towards home."},
      });
}

void add_layout(std::vector<Setting>& all, Layout& layout) {
  all.insert(
      all.end(),
      {
          {"layout.neutral_pegs", &layout.neutral,
           "Where the head parks. A place is [X peg, Y peg] with the grip point over it.", 0, kMostPegs},
          {"layout.platform_pegs", &layout.platform, "The platform, where the visitor puts the robot's next piece.", 0,
           kMostPegs},
          {"layout.robot_reference_pegs", &layout.robot_reference, "A robot's piece that stays there.", 0, kMostPegs},
          {"layout.visitor_reference_pegs", &layout.visitor_reference, "A visitor's piece that stays there.", 0,
           kMostPegs},
          {"layout.empty_reference_pegs", &layout.empty_reference, "A patch that looks like an empty cell.", 0,
           kMostPegs},
          {"layout.bare_patch_pegs", &layout.bare_patch,
           "A patch like the empty reference, near the platform: read after a scan to notice drift.", 0, kMostPegs},
          {"layout.column_pegs", &layout.columns, "The X pegs of the board's columns, from the left.", 0, kMostPegs},
          {"layout.row_pegs", &layout.rows, "The Y pegs of the board's rows, from the top.", 0, kMostPegs},
          {"layout.sensor_offset_pegs", &layout.sensor_offset, "From the grip point to the light sensor.", -10, 10},
      });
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
          {"pliers.stroke_ms", &stroke_ms, "The pulse that opens or shuts the pliers.", 50, 5000},
          {"pliers.power_percent", &pliers_power_percent, "The power of the pliers' motor, and so of the lamp.", 10,
           100},
          {"pliers.reversed", &pliers_reversed, "True if the motor's forward direction shuts the pliers."},
      });
  add_layout(all, layout);
  all.insert(all.end(),
             {
                 Setting::choice("light.lamp", lamp,
                                 "pliers for a lamp on their motor's cable, or always for the sensor's own light.",
                                 {"pliers", "always"}),
                 {"light.samples", &samples, "How many readings are averaged with the lamp on.", 1, hal::kMostSamples},
                 {"light.lamp_warm_up_ms", &lamp_ms, "How long the lamp takes to warm up, and to cool down.", 0, 1000},
             });
  return all;
}

}  // namespace ttt::motion::pegs
