#pragma once

#include <optional>
#include <string>

#include "controller/referee.hpp"
#include "exhibition/exhibit.hpp"

namespace ttt::exhibition {

/// Follows the game from turn to turn: what the referee expects next, and whether the game has been counted yet.
class GameTracker {
 public:
  /// The referee takes any board at first, unless `expected` says otherwise.
  explicit GameTracker(const controller::Expectation& expected = {}) : expected_(expected) {}
  /// Makes the tracker that remember() saved. Throws `bad_field`.
  [[nodiscard]] static GameTracker recall(const JsonValue& saved);
  void remember(JsonObject& saved) const;

  [[nodiscard]] const controller::Expectation& expected() const { return expected_; }
  [[nodiscard]] bool counted() const { return counted_; }
  /// Returns the board as it was last read, with the robot's move, or nothing if a cell is in doubt.
  [[nodiscard]] std::optional<game::Board> last_seen() const;
  void accept_any_board();
  /// Call this when the operator says that a real board has been cleared. The referee still waits to see it.
  void assume_cleared() { board_ = game::Board().text(); }

  /// Takes in a turn, finished or not, which began when the referee expected `before`. `dropping` is the cell over
  /// which the pliers may have opened. Each game is counted once, as finished or as abandoned.
  void follow(const controller::Expectation& before, const controller::TurnResult& so_far,
              std::optional<game::Cell> dropping, ExhibitHost& host);
  /// Takes in a change by hand to the simulator's board, which unlike a real one needs no Run to be seen. An empty
  /// board begins a new game.
  void follow_hand(const game::Board& table);
  /// Counts a game that was fairly finished on the simulator's board, but cleared away before its last Run.
  void count_unseen_end(const game::Board& table, ExhibitHost& host);

  void describe(JsonObject& state) const;

 private:
  void count(game::Outcome outcome, ExhibitHost& host);

  controller::Expectation expected_;
  /// What was expected before the simulator's board was cleared. It applies again if that game is laid out again.
  std::optional<controller::Expectation> before_clearing_;
  bool counted_ = false;
  /// The robot has a piece in a game that has not been counted.
  bool in_play_ = false;
  std::string board_ = ".........";
};

}  // namespace ttt::exhibition
