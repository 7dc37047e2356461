#pragma once

#include <memory>

#include "boards/grid/grid_kind.hpp"
#include "sim/brick.hpp"

namespace ttt::sim::uno {

/// This is a table's physical model and the Uno that is wired to it. The Uno's tick moves the model too.
struct GridTable {
  std::unique_ptr<boards::Model> model;
  std::unique_ptr<Brick> uno;
};

/// Builds a table whose emulated Uno runs the firmware's own logic.
[[nodiscard]] GridTable make_grid_table(const boards::GridKind& kind, Seed seed);

}  // namespace ttt::sim::uno
