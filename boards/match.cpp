#include "boards/match.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "game/lines.hpp"

namespace ttt::boards {

std::string_view name(Rules rules) {
  constexpr std::array<std::string_view, kAllRules.size()> kNames{"tic-tac-toe", "mole", "orthogonal",
                                                                  "lines",       "king", "free"};
  return kNames.at(static_cast<std::size_t>(rules));
}

Board after(const Board& board, const Move& move) {
  return (move.from ? board.with(*move.from, Piece::kEmpty) : board).with(move.to, move.side);
}

CellSet reach(Rules rules, Cell from) {
  CellSet cells;
  for (const Cell to : ~CellSet().with(from)) {
    const int rows = std::abs(to.row() - from.row());
    const int columns = std::abs(to.column() - from.column());
    const bool neighbour = rows <= 1 && columns <= 1;
    const bool on_a_line = std::ranges::any_of(
        game::kLineBits, [&](unsigned line) { return CellSet(line).contains(from) && CellSet(line).contains(to); });
    const bool slides = rules == Rules::kKing || (rules == Rules::kLines ? on_a_line : rows + columns == 1);
    if (rules == Rules::kFree || (neighbour && slides)) cells = cells.with(to);
  }
  return cells;
}

std::vector<Move> moves_for(Rules rules, const Board& board, Piece side) {
  std::vector<Move> moves;
  if (game::outcome(board)) return moves;
  const CellSet empty = board.cells(Piece::kEmpty);
  if (!is_ovid(rules) || board.cells(side).size() < kTokensEach) {
    for (const Cell to : empty) moves.push_back({side, std::nullopt, to});
    return moves;
  }
  for (const Cell from : board.cells(side)) {
    for (const Cell to : reach(rules, from) & empty) moves.push_back({side, from, to});
  }
  return moves;
}

std::vector<Move> Match::legal_moves() const {
  std::vector<Move> moves;
  for (const Piece side : {Piece::kVisitor, Piece::kRobot}) {
    if (outcome_ || mover_.value_or(side) != side) continue;
    std::ranges::copy(moves_for(rules_, board_, side), std::back_inserter(moves));
  }
  return moves;
}

void Match::play(const Move& move) {
  if (std::ranges::count(legal_moves(), move) == 0) {
    throw refusal("illegal_move",
                  fmt::format("{} may not go to cell {} on the board {}.", static_cast<char>(move.side), move.to.number,
                              board_.text()),
                  "");
  }
  board_ = after(board_, move);
  if (rules_ != Rules::kMole) mover_ = opponent(move.side);
  history_.emplace_back(board_, move.side);
  outcome_ = game::outcome(board_);
  if (std::ranges::count(history_, history_.back()) >= kRepeatsToDraw) outcome_ = game::Outcome::kDraw;
}

}  // namespace ttt::boards
