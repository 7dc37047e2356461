#include "boards/grid/match.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "boards/error_codes.hpp"

namespace ttt::boards {

std::vector<Move> Match::legal_moves() const {
  std::vector<Move> moves;
  for (const Piece side : {Piece::kVisitor, Piece::kRobot}) {
    if (outcome_ || mover_.value_or(side) != side) continue;
    std::ranges::copy(rules_->moves(board_, side), std::back_inserter(moves));
  }
  return moves;
}

void Match::play(const Move& move) {
  if (std::ranges::count(legal_moves(), move) == 0) {
    throw refusal(codes::kIllegalMove,
                  fmt::format("{} may not go to cell {} on the board {}.", static_cast<char>(move.side), move.to.number,
                              board_.text()),
                  "");
  }
  board_ = after(board_, move);
  if (rules_->sides_alternate()) mover_ = opponent(move.side);
  history_.emplace_back(board_, move.side);
  outcome_ = game::outcome(board_);
  if (std::ranges::count(history_, history_.back()) >= kRepeatsToDraw) outcome_ = game::Outcome::kDraw;
}

std::string Match::describe_end() const {
  return outcome_ ? rules_->describe_outcome(*outcome_) : "The game was left unfinished.";
}

}  // namespace ttt::boards
