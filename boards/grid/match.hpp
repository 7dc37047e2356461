#pragma once

#include <optional>
#include <vector>

#include "boards/grid/rules.hpp"

namespace ttt::boards {

/// Referees one game, from the empty board on.
class Match {
 public:
  /// The same position with the same side to move is a draw when it comes up this often.
  static constexpr int kRepeatsToDraw = 3;

  /// With no `first`, either side may start. The rules must outlive the match.
  Match(const Rules& rules, std::optional<Piece> first) : rules_(&rules), mover_(first) {}

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const Board& board() const { return board_; }
  /// Returns nothing if either side may move, or if the game is over.
  [[nodiscard]] std::optional<Piece> mover() const { return outcome_ ? std::nullopt : mover_; }
  [[nodiscard]] std::optional<game::Outcome> outcome() const { return outcome_; }
  [[nodiscard]] int plies() const { return static_cast<int>(history_.size()); }
  [[nodiscard]] std::vector<Move> legal_moves() const;
  /// Says in a sentence how the game ended, or that it did not.
  [[nodiscard]] std::string describe_end() const;

  /// Throws the refusal `illegal_move`.
  void play(const Move& move);

 private:
  const Rules* rules_;
  std::optional<Piece> mover_;
  Board board_;
  std::optional<game::Outcome> outcome_;
  std::vector<std::pair<Board, Piece>> history_;
};

}  // namespace ttt::boards
