#include "game/tactics.hpp"

#include "game/rules.hpp"

namespace ttt::game {
namespace {

constexpr Piece kMe = Piece::kRobot;
constexpr Piece kYou = Piece::kVisitor;
constexpr CellSet kCentre(0020);
constexpr CellSet kCorners(0505);
constexpr CellSet kSides(0252);

template <typename Test>
CellSet empty_cells_where(const Board& board, Test test) {
  CellSet found;
  for (const Cell cell : board.cells(Piece::kEmpty)) {
    if (test(cell)) found = found.with(cell);
  }
  return found;
}

CellSet forks(const Board& board, Piece side) {
  return empty_cells_where(board, [&](Cell cell) { return winning_cells(board.with(cell, side), side).size() >= 2; });
}

/// The cells that make one threat, and pass `test` on the board as it stands after the forced reply.
template <typename Test>
CellSet threats_where(const Board& board, Test test) {
  return empty_cells_where(board, [&](Cell cell) {
    const Board threatened = board.with(cell, kMe);
    const CellSet replies = winning_cells(threatened, kMe);
    return replies.size() == 1 && test(threatened.with(replies.nth(0), kYou));
  });
}

CellSet preferring(CellSet cells, CellSet better) { return (cells & better).empty() ? cells : cells & better; }

CellSet win(const Board& board) { return winning_cells(board, kMe); }
CellSet block(const Board& board) { return winning_cells(board, kYou); }
CellSet fork(const Board& board) { return forks(board, kMe); }

CellSet set_up(const Board& board) {
  return threats_where(board, [](const Board& replied) {
    const CellSet dangers = winning_cells(replied, kYou);
    if (dangers.size() > 1) return false;
    return !(forks(replied, kMe) & (dangers.empty() ? ~CellSet() : dangers)).empty();
  });
}

CellSet stop_fork(const Board& board) {
  const CellSet dangers = forks(board, kYou);
  if (dangers.size() <= 1) return dangers;
  const CellSet safe = threats_where(board, [](const Board& replied) { return block(replied).size() < 2; });
  return preferring(safe.empty() ? dangers : preferring(safe, dangers), kCentre);
}

CellSet centre(const Board& board) { return board.cells(Piece::kEmpty) & kCentre; }
CellSet corner(const Board& board) { return board.cells(Piece::kEmpty) & kCorners; }
CellSet side(const Board& board) { return board.cells(Piece::kEmpty) & kSides; }

CellSet opposite_corner(const Board& board) {
  return kCorners & empty_cells_where(board, [&](Cell cell) { return board.at({10 - cell.number}) == kYou; });
}

constexpr std::array<Tactic, 9> kTactics{{
    {"win", "I can make three in a row.", win},
    {"block", "You had two in a row, so I blocked you.", block},
    {"fork", "Now I have two ways to win.", fork},
    {"set-up", "You have to block me, and then I get two ways to win.", set_up},
    {"stop-fork", "I stopped you from getting two ways to win.", stop_fork},
    {"centre", "The centre is part of the most lines.", centre},
    {"opposite-corner", "I took the corner across from yours.", opposite_corner},
    {"corner", "A corner is part of three lines.", corner},
    {"side", "I took a free side.", side},
}};

}  // namespace

std::span<const Tactic> tactics() { return kTactics; }

const Tactic* find_tactic(std::string_view name) {
  for (const Tactic& tactic : kTactics) {
    if (tactic.name == name) return &tactic;
  }
  return nullptr;
}

}  // namespace ttt::game
