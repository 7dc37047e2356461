#include "boards/tiles/game_loop.hpp"

#include <fmt/core.h>

namespace ttt::boards {

TilesLoop::TilesLoop(const Parts& parts, const TilesSettings& settings)
    : GameLoop(parts, {kTicTacToe, settings.players.computer_first() ? Piece::kRobot : Piece::kVisitor},
               settings.players.two_people()),
      settings_(settings) {}

void TilesLoop::step(game::Strategy& strategy) {
  const auto status = exchange<core::TilesStatus>(link_, settings_.command(match().board()));
  // The status describes the tiles as they were before this command.
  const bool shown = std::exchange(sent_, match().board()) == match().board() && !status.moving;
  const CellSet pressed(status.pressed);

  if (match().outcome()) {
    prompt_ = {shown ? Prompt::kOver : Prompt::kWait};
    if (shown && !pressed.empty()) restart();
  } else if (computers_turn()) {
    if (shown) play(consult(strategy));
  } else if (!pressed.empty()) {
    take_press(pressed);
  } else if (shown && prompt_.code == Prompt::kWait) {
    prompt_ = {Prompt::kYourMove};
  }
}

void TilesLoop::take_press(CellSet pressed) {
  if (pressed.size() > 1) {
    prompt_ = {kTwoButtons, pressed};
  } else if (match().board().at(pressed.nth(0)) != Piece::kEmpty) {
    prompt_ = {Prompt::kTaken, pressed};
  } else {
    play({{*match().mover(), std::nullopt, pressed.nth(0)}});
  }
}

std::string TilesLoop::describe_prompt() const {
  if (prompt_.code != kTwoButtons) return GameLoop::describe_prompt();
  return fmt::format("The buttons of {} were down together. Press one.", game::cells_in_words(prompt_.cells));
}

}  // namespace ttt::boards
