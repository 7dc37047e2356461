#pragma once

// These run the real .hex files under libsimavr, with their pins wired as docs/tables.md says.

#include <functional>
#include <vector>

#include "controller/config/config.hpp"
#include "sim/uno/grid_table.hpp"

namespace ttt::test {

struct Pulse {
  int pin;
  double start_us;
  double width_us;
};

/// Builds the table that the config names. The servos' pulses are added to `pulses`.
[[nodiscard]] sim::uno::GridTable wire_chip(const controller::Config& config, Seed seed, std::vector<Pulse>& pulses);

/// Runs the firmware of Ovid's Game on a matrix of 18 switches, numbered as in OvidModel::closed().
[[nodiscard]] std::unique_ptr<sim::Brick> wire_reed_matrix(const unsigned& closed, bool diodes);

}  // namespace ttt::test
