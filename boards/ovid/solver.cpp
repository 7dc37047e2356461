#include "boards/ovid/solver.hpp"

#include <algorithm>

namespace ttt::boards {

namespace {

constexpr State kStart{Board(), Piece::kVisitor};

unsigned key(const State& state) {
  const unsigned cells = state.board.cells(Piece::kRobot).bits() << 9U | state.board.cells(Piece::kVisitor).bits();
  return cells << 1U | (state.mover == Piece::kRobot ? 1U : 0U);
}

}  // namespace

Solver::Solver(const OvidRules& rules) : rules_(rules), states_{kStart}, places_{{key(kStart), 0}} {
  std::vector<std::vector<std::size_t>> parents(1);
  std::vector<std::size_t> open_moves;
  for (std::size_t place = 0; place < states_.size(); ++place) {
    const auto [board, mover] = states_[place];
    const std::vector<Move> moves = rules.moves(board, mover);
    open_moves.push_back(moves.size());
    for (const Move& move : moves) {
      const State next{after(board, move), opponent(mover)};
      const auto [found, is_new] = places_.emplace(key(next), states_.size());
      if (is_new) states_.push_back(next);
      parents.resize(states_.size());
      parents[found->second].push_back(place);
    }
  }

  // Only a line leaves a side with no move: three tokens that wall in three others are themselves a diagonal.
  values_.resize(states_.size());
  std::vector<std::size_t> decided;
  for (std::size_t place = 0; place < states_.size(); ++place) {
    if (open_moves[place] > 0) continue;
    values_[place] = {-1, 0};
    decided.push_back(place);
  }
  for (std::size_t done = 0; done < decided.size(); ++done) {
    const PositionValue child = values_[decided[done]];
    for (const std::size_t parent : parents[decided[done]]) {
      if (values_[parent].sign != 0 || (child.sign > 0 && --open_moves[parent] > 0)) continue;
      values_[parent] = {-child.sign, child.plies + 1};
      decided.push_back(parent);
    }
  }
}

PositionValue Solver::value(const Board& board, Piece mover) const {
  const auto found = places_.find(key({board, mover}));
  return values_[found != places_.end() ? found->second : places_.at(key({board.swapped(), opponent(mover)}))];
}

std::vector<Move> Solver::best_moves(const Board& board, Piece mover) const {
  const PositionValue now = value(board, mover);
  std::vector<Move> moves = rules_.moves(board, mover);
  std::erase_if(moves, [&](const Move& move) {
    const PositionValue next = value(after(board, move), opponent(mover));
    return next.sign != -now.sign || (now.sign != 0 && next.plies != now.plies - 1);
  });
  return moves;
}

}  // namespace ttt::boards
