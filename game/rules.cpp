#include "game/rules.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "game/error_codes.hpp"
#include "game/lines.hpp"
#include "game/symmetry.hpp"

namespace ttt::game {
namespace {

/// How many more pieces `side` has than its opponent.
int lead(const Board& board, Piece side) { return board.cells(side).size() - board.cells(opponent(side)).size(); }

enum class Flaw { kNone, kCounts, kTwoWinners, kMovedAfterLoss };

/// Two lines of one side need no check: within five pieces they always share a cell, which was played last.
Flaw find_flaw(const Board& board) {
  const int ahead = lead(board, Piece::kVisitor);
  const bool visitor_won = has_line(board, Piece::kVisitor);
  const bool robot_won = has_line(board, Piece::kRobot);
  if (ahead > 1 || ahead < -1) return Flaw::kCounts;
  if (visitor_won && robot_won) return Flaw::kTwoWinners;
  if ((visitor_won && ahead < 0) || (robot_won && ahead > 0)) return Flaw::kMovedAfterLoss;
  return Flaw::kNone;
}

std::string count_pieces(const Board& board) {
  return fmt::format("{} X and {} O", board.cells(Piece::kVisitor).size(), board.cells(Piece::kRobot).size());
}

}  // namespace

std::string_view name(Outcome outcome) {
  if (outcome == Outcome::kDraw) return "draw";
  return outcome == Outcome::kRobot ? "robot" : "visitor";
}

bool has_line(const Board& board, Piece side) {
  return filled_lines(static_cast<std::uint16_t>(board.cells(side).bits())) != 0;
}

std::optional<Outcome> outcome(const Board& board) {
  if (has_line(board, Piece::kRobot)) return Outcome::kRobot;
  if (has_line(board, Piece::kVisitor)) return Outcome::kVisitor;
  if (board.cells(Piece::kEmpty).empty()) return Outcome::kDraw;
  return std::nullopt;
}

CellSet winning_cells(const Board& board, Piece side) {
  unsigned cells = 0;
  for (const unsigned line : kLineBits) {
    const unsigned missing = line & ~board.cells(side).bits();
    if ((missing & (missing - 1)) == 0) cells |= missing;
  }
  return CellSet(cells) & board.cells(Piece::kEmpty);
}

bool is_possible(const Board& board) { return find_flaw(board) == Flaw::kNone; }

bool may_move(const Board& board, Piece side) {
  return lead(board, side) <= 0 && is_possible(board) && !outcome(board);
}

void require_possible(const Board& board) {
  const Flaw flaw = find_flaw(board);
  if (flaw == Flaw::kNone) return;
  std::string reason = "both sides have three in a row";
  if (flaw == Flaw::kCounts) reason = fmt::format("it has {}, and the sides take turns", count_pieces(board));
  if (flaw == Flaw::kMovedAfterLoss) reason = "the loser has moved after the game was won";
  throw refusal(codes::kImpossibleBoard, fmt::format("No game reaches the board {}: {}.", board.text(), reason),
                "Put the pieces back as they were, or clear the board for a new game.");
}

void require_robots_turn(const Board& board) {
  if (lead(board, Piece::kRobot) <= 0) return;
  throw refusal(codes::kVisitorsTurn, fmt::format("It is the visitor's move: the board has {}.", count_pieces(board)),
                "Place an X, then press Run again.");
}

const std::vector<Board>& robot_positions() {
  static const std::vector<Board> positions = [] {
    constexpr std::array kPieces{Piece::kEmpty, Piece::kVisitor, Piece::kRobot};
    std::vector<Board> found;
    for (int code = 0; code < static_cast<int>(kArrangements); ++code) {
      Board board;
      int digits = code;
      for (const Cell cell : kCells) {
        board = board.with(cell, kPieces.at(static_cast<std::size_t>(digits % 3)));
        digits /= 3;
      }
      if (may_move(board, Piece::kRobot)) found.push_back(board);
    }
    return found;
  }();
  return positions;
}

}  // namespace ttt::game
