#pragma once

#include <memory>

#include "boards/models.hpp"
#include "controller/config/config.hpp"
#include "sim/brick.hpp"

namespace ttt::app::tables {

/// A table's physical model, and the Uno that is wired to it. The Uno's tick moves the model too.
struct Simulated {
  std::unique_ptr<boards::Model> model;
  std::unique_ptr<sim::Brick> uno;
};

/// Its Uno runs the firmware's own logic.
[[nodiscard]] Simulated simulate(const controller::Config& config, Seed seed);

/// The cells in "5", "15", "1 5" or "1-5". Nothing for anything else.
[[nodiscard]] std::vector<game::Cell> typed_cells(std::string_view line);

}  // namespace ttt::app::tables
