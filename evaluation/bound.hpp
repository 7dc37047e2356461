#pragma once

#include "game/board.hpp"
#include "sim/spec.hpp"

namespace ttt::evaluation {

/// The checks that a turn makes. They are all that the bound knows of the controller.
struct Checks {
  /// The light sensor reads the references, the cells, the platform and the drop.
  bool by_light = true;
  /// The head goes to its end stops first.
  bool homes = true;
  /// Each visit to the end stops makes sure that no more pegs come, and a drop that the light sensor has read is
  /// followed by another visit.
  bool counts_pegs = true;
};

/// Returns the seconds from Run until the head is back at its start that no controller could beat on `plant`, while
/// making those checks at the middle of each place and putting a piece on `cell`. docs/speed.md says what is counted.
[[nodiscard]] double lower_bound_s(const sim::PlantSpec& plant, Checks checks, game::Cell cell);

}  // namespace ttt::evaluation
