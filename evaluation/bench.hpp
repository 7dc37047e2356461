#pragma once

#include <array>

#include "base/random.hpp"
#include "controller/config/config.hpp"
#include "controller/result.hpp"

namespace ttt::evaluation {

/// How long turns take. Times are seconds on the robot's clock, and are means over the turns that moved.
struct Timing {
  int turns = 0;
  /// The number of turns that did not put the piece in its cell, as the plant shows. They are left out of the times.
  int failed = 0;
  std::array<double, controller::kPhases.size()> phases_s{};
  double mean_s = 0;
  double slowest_s = 0;
  /// The time from Run until the piece lands, as the plant shows.
  double to_drop_s = 0;
  double bound_s = 0;
  /// The least of any one turn's time over its own bound.
  double least_of_bound = 0;
  /// The time of the first turn after the program starts, which also opens the link and prepares the device. That turn
  /// is left out of the other times.
  double first_s = 0;
  double worst_error_mm = 0;
  /// The share of the drops that lie within 8 mm of their cell's middle.
  double within_8_mm = 0;
  /// Simulated seconds for each second of the processor's time.
  double times_real_time = 0;
};

/// Times `turns` turns on the simulated robot of `config`. The seed alone decides the boards and the moves.
[[nodiscard]] Timing time_turns(const controller::Config& config, int turns, Seed seed);

struct BenchRow {
  controller::Config config;
  /// The index of the row to compare with: the classic procedure with the light sensor on the same device.
  std::size_t baseline = 0;
  Timing timing;
  /// This names the plant file that the config was measured from, if it was.
  std::string robot;

  /// Returns the mechanism's name. Pegs with pneumatic pliers are "pneumatic", like their shipped config.
  [[nodiscard]] std::string mechanism() const;
  [[nodiscard]] std::string device() const {
    return config.simulator.emulate == "none" ? "sim" : config.simulator.emulate;
  }
};

/// Returns rows for each device that suits the config and for each sensor, unless one of either is named.
[[nodiscard]] std::vector<BenchRow> plan_rows(controller::Config config, const std::optional<std::string>& only_device,
                                              const std::optional<std::string>& only_sensor);
/// Rehearses `ttt setup` on each plant file in `folder`, and returns the rows of the configs that result. They are for
/// the built-in device, unless another is named.
[[nodiscard]] std::vector<BenchRow> plan_rows_for_robots(const controller::Config& config, const std::string& folder,
                                                         const std::optional<std::string>& only_device,
                                                         const std::optional<std::string>& only_sensor, Seed seed);
/// Repeats the first quick row for each other mechanism, as its defaults build it, and for pneumatic pliers.
void add_other_mechanisms(std::vector<BenchRow>& rows);

}  // namespace ttt::evaluation
