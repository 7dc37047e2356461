#include "boards/grid/game_loop.hpp"

#include <fmt/core.h>

#include "boards/grid/game_log.hpp"

namespace ttt::boards {

void GameLoop::restart() {
  if (match_.plies() > 0 && !match_.outcome()) listener_.ended(match_);
  match_ = start_;
  prompt_ = {};
}

void GameLoop::play(const PlayedMove& played) {
  match_.play(played.move);
  prompt_ = {};
  listener_.moved(match_, played);
  if (match_.outcome()) listener_.ended(match_);
}

PlayedMove GameLoop::consult(game::Strategy& strategy) {
  game::Choice choice = game::ask(strategy, match_.board(), random_);
  return {{Piece::kRobot, std::nullopt, choice.cell}, std::move(choice.rule)};
}

std::string GameLoop::describe_prompt() const {
  if (prompt_.code == Prompt::kOver) return "The game is over.";
  if (prompt_.code == Prompt::kTaken)
    return fmt::format("That cell is taken. Free: {}.", game::cells_in_words(match_.board().cells(Piece::kEmpty)));
  if (prompt_.code != Prompt::kYourMove) return "";
  if (!match_.mover()) return "Either side may start.";
  const bool slides = match_.legal_moves().front().from.has_value();
  return fmt::format("{} to move{}.", letter(*match_.mover()),
                     slides ? ": take one of your tokens to another cell" : "");
}

JsonObject GameLoop::prompt_json() const {
  const std::optional<Move>& move = prompt_.move;
  std::vector<int> cells;
  for (const Cell cell : prompt_.cells) cells.push_back(cell.number);
  JsonObject object = JsonObject().set("code", prompt_.code.name).set("cells", cells);
  object.set("from", number_of(move ? move->from : std::nullopt));
  object.set("to", move ? std::optional(move->to.number) : std::nullopt);
  return object.set("message", describe_prompt());
}

}  // namespace ttt::boards
