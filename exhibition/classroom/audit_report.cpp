#include "exhibition/classroom/audit_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace ttt::exhibition {
namespace {

using game::AuditedMove;

std::span<const AuditedMove> first_mistakes(const game::Audit& audit) {
  constexpr std::size_t kShown = 5;
  return std::span(audit.mistakes).first(std::min(kShown, audit.mistakes.size()));
}

std::vector<JsonObject> moves_json(std::span<const AuditedMove> moves) {
  std::vector<JsonObject> objects;
  for (const AuditedMove& move : moves) {
    std::vector<int> better;
    for (const game::Cell cell : move.better) better.push_back(cell.number);
    JsonObject& object = objects.emplace_back();
    object.set("board", move.board.text()).set("side", move.side == game::Piece::kRobot ? "O" : "X");
    object.set("move", move.cell.number).set("rule", move.rule.empty() ? std::nullopt : std::optional(move.rule));
    object.set("better", better);
  }
  return objects;
}

std::string played(const AuditedMove& move) {
  return fmt::format("{} takes cell {}{}", static_cast<char>(move.side), move.cell.number,
                     move.rule.empty() ? "" : " (" + move.rule + ")");
}

/// Returns the board after the move, with the new piece in brackets and a star on each better cell.
std::string drawn(const AuditedMove& move, std::size_t number) {
  const std::array<std::string, 3> notes{
      fmt::format("{}. {}", number, played(move)),
      move.better.empty() ? "" : fmt::format("A mistake. Better (*): {}.", cells_in_words(move.better)), ""};
  std::string picture;
  for (const game::Cell cell : game::kCells) {
    const char shown = move.better.contains(cell) ? '*' : static_cast<char>(move.board.at(cell));
    if (cell.column() == 0) picture += "\n  ";
    picture += cell == move.cell ? fmt::format("[{}]", static_cast<char>(move.side)) : fmt::format(" {} ", shown);
    const std::string& note = notes.at(static_cast<std::size_t>(cell.row()));
    if (cell.column() == 2 && !note.empty()) picture += "   " + note;
  }
  return picture;
}

}  // namespace

JsonObject audit_json(const std::string& strategy, const game::Audit& audit) {
  JsonObject object;
  object.set("strategy", strategy).set("positions", audit.positions).set("mistakes", audit.mistakes.size());
  object.set("can_lose", audit.can_lose()).set("can_lose_first", audit.can_lose_first);
  object.set("can_lose_second", audit.can_lose_second)
      .set("uses_chance", audit.uses_chance)
      .set("sampled", audit.sampled);
  object.set("losing_game", audit.can_lose() ? std::optional(moves_json(audit.losing_game)) : std::nullopt);
  return object.set("first_mistakes", moves_json(first_mistakes(audit)));
}

std::string audit_text(const std::string& strategy, const game::Audit& audit) {
  const auto verdict = [](bool can_lose) { return can_lose ? "it can lose" : "it never loses"; };
  std::string text = fmt::format("{}: {} mistake{} in {} positions.\nMoving first, {}. Moving second, {}.", strategy,
                                 audit.mistakes.size(), audit.mistakes.size() == 1 ? "" : "s", audit.positions,
                                 verdict(audit.can_lose_first), verdict(audit.can_lose_second));
  if (audit.uses_chance && !audit.mistakes.empty()) {
    text += "\nIt uses chance, so a position counts if any cell that it may choose gives away a win or a draw.";
  }
  if (audit.sampled) text += "\nIts choices were found by asking many times; a rare one may have been missed.";
  if (audit.can_lose()) {
    text += "\n\nThe shortest game that it loses, as O:";
    std::size_t number = 0;
    for (const AuditedMove& move : audit.losing_game) text += "\n" + drawn(move, ++number);
    return text + "\n\nX wins.";
  }
  if (!audit.mistakes.empty()) text += "\n\nThe first boards on which it gives away a win or a draw:";
  for (const AuditedMove& move : first_mistakes(audit)) {
    text += fmt::format("\n  {}  {}. Better: {}.", move.board.text(), played(move), cells_in_words(move.better));
  }
  return text;
}

}  // namespace ttt::exhibition
