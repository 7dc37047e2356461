#pragma once

#include <optional>
#include <string>

#include "base/json_object.hpp"
#include "base/json_value.hpp"
#include "controller/referee.hpp"

namespace ttt::exhibition {

/// Follows the game from turn to turn: what the referee expects next, and whether the game is in the score yet.
class GameTracker {
 public:
  /// The referee takes any board at first, unless `expected` says otherwise.
  explicit GameTracker(const controller::Expectation& expected = {}) : expected_(expected) {}
  /// Makes the tracker that remember() saved. Throws `bad_field`.
  [[nodiscard]] static GameTracker recall(const JsonValue& saved);
  void remember(JsonObject& saved) const;

  [[nodiscard]] const controller::Expectation& expected() const { return expected_; }
  void accept_any_board() { expected_ = {}; }

  /// Takes in a turn, finished or not, which began when the referee expected `before`. `dropping` is the cell over
  /// which the pliers may have opened. Returns an outcome once for each game, when it is to be added to the score.
  [[nodiscard]] std::optional<game::Outcome> follow(const controller::Expectation& before,
                                                    const controller::TurnResult& so_far,
                                                    std::optional<game::Cell> dropping);

  void describe(JsonObject& state) const;

 private:
  controller::Expectation expected_;
  bool counted_ = false;
  /// The board as it was last read, with the robot's move.
  std::string board_ = ".........";
};

}  // namespace ttt::exhibition
