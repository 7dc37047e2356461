#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/random.hpp"
#include "controller/config/config.hpp"

namespace ttt::hal::record {
struct Entry;
}

namespace ttt::app {
struct CheckupOptions;
}

/// What the commands do with the tables other than the plotter. Each `int` is an exit status.

namespace ttt::app::tables {

/// Whether `name` is "tiles", "ovid" or "mole".
[[nodiscard]] inline bool is_table(std::string_view name) {
  return name == "tiles" || name == "ovid" || name == "mole";
}

/// Whole games in the terminal, until the input ends. `first` overrides the config.
int play(controller::Config config, const std::optional<std::string>& first, Seed seed, bool json);

int examine(const controller::Config& config, const CheckupOptions& options);

/// Measures each of the mole's pads under a hovering hand and under a finger, and prints the keys for the config.
int calibrate_pads(const controller::Config& config, Seed seed, bool json);

/// Serves the simulated table on a pseudo-terminal until a signal comes.
int emulate(const controller::Config& config, Seed seed, bool json);

/// Referees a recorded game again and prints it. Returns whether the log agrees with the rules. Throws `log_damaged`.
bool replay(const hal::record::Entry& entry, bool json);

}  // namespace ttt::app::tables
