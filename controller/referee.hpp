#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "controller/result.hpp"

/// A turn needs no memory, but an exhibition keeps the last board, so that it can tell a fair move from a foul.
namespace ttt::controller {

/// All that the referee remembers. It is plain data, so that a recorded turn can be judged again.
struct Expectation {
  /// The last board that was accepted. Without one, any board is accepted as it lies.
  std::optional<game::Board> last;
  /// The visitor's move is on `last` already, and the robot has not answered it.
  bool robot_to_move = false;
  /// A turn was cut short as the robot's answer was let go over this cell, so the piece may lie there or not.
  std::optional<game::Cell> maybe_dropped;

  /// Returns "any", or else the board, whose move it is and any doubtful cell, as in "X...O.... visitor" or
  /// "X........ robot 5".
  [[nodiscard]] std::string text() const;
  /// Returns nothing unless text() could have written `text`.
  [[nodiscard]] static std::optional<Expectation> parse(std::string_view text);

  bool operator==(const Expectation&) const = default;
};

/// Why a board is not what the last one should have become.
struct Objection {
  /// The refusal `visitors_turn`, `two_pieces`, `piece_moved`, `piece_removed`, `piece_swapped`, `piece_added` or
  /// `game_over`.
  Error refusal;
  /// The cells to put back. There are none for `visitors_turn`.
  game::CellSet cells;
};

/// Returns nothing if `seen` is fair. A fair board is the last board plus the move that was due, or a new game.
[[nodiscard]] std::optional<Objection> find_objection(const Expectation& expected, const game::Board& seen);

/// Returns what to expect once a turn has got as far as `so_far`. `dropping` is the cell over which it began to let go.
[[nodiscard]] Expectation expect_next(const Expectation& before, const TurnResult& so_far,
                                      std::optional<game::Cell> dropping);

}  // namespace ttt::controller
