#include "controller/referee.hpp"

#include <fmt/core.h>

#include "controller/error_codes.hpp"
#include "game/error_codes.hpp"

namespace ttt::controller {
namespace {

using game::Board;
using game::CellSet;
using game::Piece;

bool starts_a_game(const Board& board) {
  return board.cells(Piece::kRobot).empty() && board.cells(Piece::kVisitor).size() <= 1;
}

/// A board with none of the robot's pieces, and an X where the finished game had none, has been cleared since.
bool cleared_after_the_end(const Board& last, const Board& seen) {
  return game::outcome(last) && seen.cells(Piece::kRobot).empty() &&
         !(seen.cells(Piece::kVisitor) & ~last.cells(Piece::kVisitor)).empty();
}

/// Returns the expectation after deciding, from the board that was seen, whether a finished game has been cleared away
/// and whether a doubtful drop took place.
Expectation settled(const Expectation& expected, const Board& seen) {
  if (expected.last && cleared_after_the_end(*expected.last, seen)) return {Board()};
  const std::optional<game::Cell> cell = expected.maybe_dropped;
  if (!cell || seen.at(*cell) != Piece::kRobot) return expected;
  return {expected.last->with(*cell, Piece::kRobot)};
}

/// The differences between two boards.
struct Changes {
  Changes(const Board& from, const Board& to)
      : lost_x(from.cells(Piece::kVisitor) & ~to.cells(Piece::kVisitor)),
        lost_o(from.cells(Piece::kRobot) & ~to.cells(Piece::kRobot)),
        new_x(to.cells(Piece::kVisitor) & ~from.cells(Piece::kVisitor)),
        new_o(to.cells(Piece::kRobot) & ~from.cells(Piece::kRobot)) {}

  [[nodiscard]] CellSet lost() const { return lost_x | lost_o; }
  [[nodiscard]] CellSet gained() const { return new_x | new_o; }
  [[nodiscard]] CellSet swapped() const { return lost() & gained(); }
  [[nodiscard]] bool moved_a_piece() const {
    return (!lost_x.empty() && !new_x.empty()) || (!lost_o.empty() && !new_o.empty());
  }

  CellSet lost_x;
  CellSet lost_o;
  CellSet new_x;
  CellSet new_o;
};

/// Returns a remedy such as "Please put it back as it was (O in cell 5; nothing in cell 3), and press Run again."
std::string ask_to_put_back(const Board& last, CellSet cells, bool then_move) {
  std::string wanted;
  for (const Piece piece : {Piece::kVisitor, Piece::kRobot, Piece::kEmpty}) {
    const CellSet these = cells & last.cells(piece);
    if (these.empty()) continue;
    const std::string what = piece == Piece::kEmpty ? "nothing" : std::string(1, static_cast<char>(piece));
    wanted += fmt::format("{}{} in {}", wanted.empty() ? "" : "; ", what, game::cells_in_words(these));
  }
  return fmt::format("Please put it back as it was ({}), {}and press Run again.", wanted,
                     then_move ? "make your move " : "");
}

Objection name_the_foul(const Board& last, const Changes& changes, bool move_due) {
  // One new X on an empty cell is the visitor's move, unless it may as well be an X that has gone from elsewhere.
  const CellSet placed = changes.new_x & ~changes.lost_o;
  const bool has_move = move_due && placed.size() == 1 && changes.lost_x.empty();
  const CellSet cells = (changes.lost() | changes.gained()) & ~(has_move ? placed : CellSet());
  const auto objection = [&](const ErrorCode& code, std::string_view cause) {
    std::string remedy = ask_to_put_back(last, cells, move_due && !has_move);
    if (!changes.lost().empty()) remedy += " Or clear the board to start afresh.";
    return Objection{refusal(code, fmt::format("{}: see {}.", cause, game::cells_in_words(cells)), remedy), cells};
  };
  if (changes.moved_a_piece()) return objection(codes::kPieceMoved, "A piece seems to have moved");
  if (!changes.swapped().empty()) return objection(codes::kPieceSwapped, "A piece has changed sides");
  if (!changes.lost().empty()) return objection(codes::kPieceRemoved, "A piece has gone missing");
  if (!changes.new_o.empty()) return objection(codes::kPieceAdded, "The robot did not place this piece of its own");
  return objection(codes::kTwoPieces, "That is more than one piece in a turn");
}

}  // namespace

std::string Expectation::text() const {
  if (!last) return "any";
  return fmt::format("{} {}{}", last->text(), robot_to_move ? "robot" : "visitor",
                     maybe_dropped ? fmt::format(" {}", maybe_dropped->number) : "");
}

std::optional<Expectation> Expectation::parse(std::string_view text) {
  if (text == "any") return Expectation();
  if (text.find_first_not_of("XO.") != game::kCells.size()) return std::nullopt;
  Expectation read{Board::parse(text.substr(0, game::kCells.size())), text.find("robot") != std::string_view::npos};
  if (read.robot_to_move && text.back() >= '1' && text.back() <= '9') read.maybe_dropped = {text.back() - '0'};
  return read.text() == text ? std::optional(read) : std::nullopt;
}

std::optional<Objection> find_objection(const Expectation& expected, const Board& seen) {
  if (!expected.last || starts_a_game(seen)) return std::nullopt;
  const Expectation now = settled(expected, seen);
  const Board& last = *now.last;
  const Changes changes(last, seen);
  const CellSet changed = changes.lost() | changes.gained();

  if (game::outcome(last)) {
    if (changed.empty()) return std::nullopt;
    const std::string cause = fmt::format("That game was over before {} changed.", game::cells_in_words(changed));
    return Objection{refusal(codes::kGameOver, cause, "Please clear the board for a new game."), changed};
  }
  const bool move_due = !now.robot_to_move;
  if (changed.empty()) {
    if (!move_due) return std::nullopt;
    return Objection{refusal(codes::kVisitorsTurn, "It is the visitor's move: nothing has changed since the robot's.",
                             "Please place an X, then press Run again.")};
  }
  if (move_due && changed.size() == 1 && changes.lost().empty() && changes.new_o.empty()) return std::nullopt;
  return name_the_foul(last, changes, move_due);
}

Expectation expect_next(const Expectation& before, const TurnResult& so_far, std::optional<game::Cell> dropping) {
  const std::optional<Board> seen = so_far.reading ? so_far.reading->board() : std::nullopt;
  if (!seen) return before;
  if (find_objection(before, *seen) || !game::is_possible(*seen)) return settled(before, *seen);
  if (so_far.status == Status::kMoved) return {seen->with(*so_far.move, Piece::kRobot)};
  return {seen, game::may_move(*seen, Piece::kRobot), dropping};
}

}  // namespace ttt::controller
