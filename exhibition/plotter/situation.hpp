#pragma once

#include <optional>
#include <string_view>

#include "controller/referee.hpp"
#include "exhibition/plotter/fault_record.hpp"

namespace ttt::exhibition {

enum class Work { kNone, kTurn, kSteering, kCheck };

/// All that decides what the plotter says.
struct Scene {
  Work work = Work::kNone;
  bool connecting = false;
  bool link_down = false;
  bool idle = false;
  std::optional<FaultRecord::Fault> fault;
  /// The result of the turn that is parking, or of the last one. It is null once that no longer describes the table.
  const controller::TurnResult* result = nullptr;
  /// Somebody has moved the simulator's pieces since that turn.
  bool touched = false;
  /// The simulator's true board, or the one that a real robot last read. It is empty if cells could not be read.
  std::optional<game::Board> board;
  controller::Expectation expected;
  /// The game that the referee remembers is in the score.
  bool counted = false;
};

/// What is going on, under one of the names that docs/api.md lists.
struct Situation {
  std::string_view name;
  /// The refusal or fault to explain, and the cells to mark.
  std::optional<Error> problem;
  game::CellSet cells;
  /// This is set if the board shows a finished game that is in the score.
  std::optional<game::Outcome> outcome;

  /// Returns the fields `code`, `message`, `cells` and `outcome`.
  [[nodiscard]] JsonObject details() const;
};

[[nodiscard]] Situation situation_of(const Scene& scene);

}  // namespace ttt::exhibition
