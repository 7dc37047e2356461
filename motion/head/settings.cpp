#include "motion/head/settings.hpp"

namespace ttt::motion::head {

void add_pliers_settings(std::vector<Setting>& all, Machine& machine) {
  all.insert(
      all.end(),
      {
          Setting::choice("pliers.kind", machine.pliers_kind,
                          "band if a rubber band holds them open or shut, or pneumatic.", {"band", "pneumatic"}),
          {"pliers.stroke_ms", &machine.stroke_ms, "The pulse that opens or shuts the pliers.", 50, 5000},
          {"pliers.hold_s", &machine.hold_s, "Pneumatic pliers are pumped again before their grip is this old.", 2,
           120},
          {"pliers.power_percent", &machine.pliers_power_percent, "The power of the pliers' motor, and so of the lamp.",
           10, 100},
          {"pliers.reversed", &machine.pliers_reversed, "True if the motor's forward direction shuts the pliers."},
      });
}

void add_layout_settings(std::vector<Setting>& all, Machine& machine) {
  MeasuredLayout& layout = machine.layout_mm;
  const auto add = [&](const std::string& name, std::vector<double>& list, std::size_t count, const char* comment) {
    all.push_back(
        {"layout." + name + "_mm", ListTarget{&list, count, count, false}, comment, -kLongestRailMm, kLongestRailMm});
  };
  add("neutral", layout.neutral, 2, "Where the head parks. A place is [X, Y] of the grip point over it.");
  add("platform", layout.platform, 2, "The platform, where the visitor puts the robot's next piece.");
  add("robot_reference", layout.robot_reference, 2, "A robot's piece that stays there.");
  add("visitor_reference", layout.visitor_reference, 2, "A visitor's piece that stays there.");
  add("empty_reference", layout.empty_reference, 2, "A patch that looks like an empty cell.");
  add("bare_patch", layout.bare_patch, 2,
      "A patch like the empty reference, near the platform: read after a scan to notice drift.");
  add("columns", layout.columns, 3, "The board's columns, from the left.");
  add("rows", layout.rows, 3, "The board's rows, from the top.");
  add("sensor_offset", layout.sensor_offset, 2, "From the grip point to the light sensor.");
}

void add_light_settings(std::vector<Setting>& all, Machine& machine) {
  all.insert(
      all.end(),
      {
          Setting::choice("light.lamp", machine.lamp,
                          "pliers for a lamp on their motor's cable, or always for the sensor's own light.",
                          {"pliers", "always"}),
          {"light.samples", &machine.samples, "How many readings are averaged with the lamp on.", 1, hal::kMostSamples},
          {"light.lamp_warm_up_ms", &machine.lamp_ms, "How long the lamp takes to warm up, and to cool down.", 0, 1000},
      });
}

}  // namespace ttt::motion::head
