#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "game/rules.hpp"

namespace ttt::boards {

using game::Board;
using game::Cell;
using game::CellSet;
using game::Piece;

/// What is played. Three in a row wins them all.
enum class Rules {
  kTicTacToe,
  kMole,  ///< There are no turns: each cell goes to whoever wins it.
  // Ovid's Game, by where a token may go once all six are placed.
  kOrthogonal,  ///< One step along a row or a column.
  kLines,       ///< The same, or along one of the two diagonals.
  kKing,        ///< To any neighbour.
  kFree,        ///< To any empty cell.
};

constexpr std::array<Rules, 6> kAllRules{Rules::kTicTacToe, Rules::kMole, Rules::kOrthogonal,
                                         Rules::kLines,     Rules::kKing, Rules::kFree};
constexpr int kTokensEach = 3;

/// "tic-tac-toe", "mole", "orthogonal", "lines", "king" or "free".
[[nodiscard]] std::string_view name(Rules rules);
[[nodiscard]] constexpr bool is_ovid(Rules rules) { return rules >= Rules::kOrthogonal; }

struct Move {
  Piece side;
  /// Nothing for a new piece.
  std::optional<Cell> from;
  Cell to;

  bool operator==(const Move&) const = default;
};

[[nodiscard]] Board after(const Board& board, const Move& move);
/// Where the token on `from` could go on an empty board.
[[nodiscard]] CellSet reach(Rules rules, Cell from);
/// None once somebody has won.
[[nodiscard]] std::vector<Move> moves_for(Rules rules, const Board& board, Piece side);

/// One game, from the empty board on.
class Match {
 public:
  /// The same position with the same side to move is a draw when it comes up this often.
  static constexpr int kRepeatsToDraw = 3;

  /// With no `first`, either side may start.
  Match(Rules rules, std::optional<Piece> first) : rules_(rules), mover_(first) {}

  [[nodiscard]] Rules rules() const { return rules_; }
  [[nodiscard]] const Board& board() const { return board_; }
  /// Nothing if either side may move, or if the game is over.
  [[nodiscard]] std::optional<Piece> mover() const { return outcome_ ? std::nullopt : mover_; }
  [[nodiscard]] std::optional<game::Outcome> outcome() const { return outcome_; }
  [[nodiscard]] int plies() const { return static_cast<int>(history_.size()); }
  [[nodiscard]] std::vector<Move> legal_moves() const;

  /// Throws the refusal `illegal_move`.
  void play(const Move& move);

 private:
  Rules rules_;
  std::optional<Piece> mover_;
  Board board_;
  std::optional<game::Outcome> outcome_;
  std::vector<std::pair<Board, Piece>> history_;
};

}  // namespace ttt::boards
