#include "controller/narration.hpp"

#include <fmt/core.h>

#include "game/tactics.hpp"

namespace ttt::controller {
namespace {

std::string outcome_in_words(game::Outcome outcome) {
  if (outcome == game::Outcome::kDraw) return "It is a draw.";
  return fmt::format("The {} has won.", game::name(outcome));
}

}  // namespace

std::string describe(const TurnResult& result) {
  if (result.status == Status::kRefused) return fmt::format("Refused ({}): {}", result.code.name(), result.message);
  if (result.status == Status::kFault) return fmt::format("Fault ({}): {}", result.code.name(), result.message);
  if (result.status == Status::kOver) return "The game is over. " + outcome_in_words(*result.outcome);

  std::string text = fmt::format("The robot plays cell {}", result.move->number);
  if (const game::Tactic* tactic = game::find_tactic(result.rule)) {
    text += fmt::format(", by the rule {}: \"{}\"", tactic->name, tactic->reason);
  } else {
    text += result.rule.empty() ? "." : fmt::format(" ({}).", result.rule);
  }
  return result.outcome ? text + " " + outcome_in_words(*result.outcome) : text;
}

std::string describe_reading(const TurnResult& result) {
  if (!result.reading) return "";
  const std::string cells = result.reading->text();
  std::string text = "The robot sees:";
  if (result.scan) {
    const vision::References& references = result.scan->references;
    text = fmt::format("The robot sees (references: O {:g}, X {:g}, empty {:g}):", references.robot, references.visitor,
                       references.empty);
  }
  for (std::size_t row = 0; row < 9; row += 3) {
    text += fmt::format("\n   {} {} {}", cells[row], cells[row + 1], cells[row + 2]);
    for (std::size_t at = row; result.scan && at < row + 3; ++at) {
      text += fmt::format("{:{}g}", result.scan->cells[at].value, at == row ? 10 : 6);
    }
  }
  return text;
}

std::string board_after(const TurnResult& result) {
  std::string cells = result.reading.value_or(vision::BoardReading()).text();
  if (result.move) cells[result.move->index()] = static_cast<char>(game::Piece::kRobot);
  return cells;
}

}  // namespace ttt::controller
