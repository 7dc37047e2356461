#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/rules.hpp"

namespace ttt::boards {

using game::Board;
using game::Cell;
using game::CellSet;
using game::Piece;

struct Move {
  Piece side;
  /// This is empty if the move brings a new piece.
  std::optional<Cell> from;
  Cell to;

  bool operator==(const Move&) const = default;
};

struct PlayedMove {
  Move move;
  /// This names the computer's rule, or how the cell was won. It is empty for a move that a person chose.
  std::string reason;
  std::optional<int> reaction_ms;
};

[[nodiscard]] Board after(const Board& board, const Move& move);
[[nodiscard]] inline std::string letter(Piece side) { return {static_cast<char>(side)}; }

/// These are the rules of tic-tac-toe, and the words for its moves. A game with other rules overrides what differs,
/// and three in a row always wins.
class Rules {
 public:
  virtual ~Rules() = default;

  /// Logs and the page know the rules by this name.
  [[nodiscard]] virtual std::string_view name() const { return "tic-tac-toe"; }
  [[nodiscard]] virtual bool sides_alternate() const { return true; }
  /// Returns whether a piece on the board can ever go to another cell.
  [[nodiscard]] virtual bool pieces_move() const { return false; }
  /// Returns the moves that `side` could make, which are none once the game is over.
  [[nodiscard]] virtual std::vector<Move> moves(const Board& board, Piece side) const;

  [[nodiscard]] virtual std::string title() const { return "Tic-tac-toe"; }
  /// Returns what a player types to move, in words that follow "Type".
  [[nodiscard]] virtual std::string_view typing_hint() const { return "a cell"; }
  [[nodiscard]] virtual std::string describe_move(const PlayedMove& played) const;
  [[nodiscard]] virtual std::string describe_outcome(game::Outcome outcome) const;
};

inline const Rules kTicTacToe;

}  // namespace ttt::boards
