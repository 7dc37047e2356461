#include "boards/mole/game_loop.hpp"

#include <fmt/core.h>

namespace ttt::boards {

namespace {

using core::Phase;

/// The pause before a mole varies, so that it cannot be learnt.
constexpr int kShortestWaitMs = 700;
constexpr int kLongestWaitMs = 1500;

}  // namespace

MoleLoop::MoleLoop(const Parts& parts, const MoleSettings& settings)
    : GameLoop(parts, {kMoleRules, std::nullopt}, false), settings_(settings) {}

void MoleLoop::restart() {
  GameLoop::restart();
  started_ = true;
  round_.reset();
}

void MoleLoop::set_aside() {
  restart();
  started_ = false;
}

void MoleLoop::step(game::Strategy& strategy) {
  core::MoleCommand command = settings_.command(match().board());
  if (round_) {
    command.round = rounds_;
    command.index = static_cast<std::uint8_t>(round_->cell.index());
    command.wait_ms = static_cast<std::uint16_t>(round_->wait_ms);
  }
  const auto status = exchange<core::MoleStatus>(link_, command);

  if (round_ && status.round == rounds_) follow(status);
  if (status.restart_pressed) {
    restart();
  } else if (!started_ || match().outcome()) {
    prompt_ = {started_ ? Prompt::kOver : kPressRestart};
  } else if (command.round == 0) {
    send_mole(strategy);
  }
}

void MoleLoop::send_mole(game::Strategy& strategy) {
  const CellSet free = match().board().cells(Piece::kEmpty);
  const Cell cell = settings_.strategy_picks_cell()
                        ? game::ask(strategy, nearest_position(match().board()), random_).cell
                        : free.nth(random_.below(free.size()));
  round_ = {cell, kShortestWaitMs + random_.below(kLongestWaitMs - kShortestWaitMs)};
  rounds_ = static_cast<std::uint8_t>(rounds_ % 255 + 1);
}

void MoleLoop::follow(const core::MoleStatus& status) {
  const Cell cell = round_->cell;
  if (status.phase < Phase::kHit) {
    prompt_ =
        status.phase == Phase::kUp ? Prompt{kMoleUp, CellSet().with(cell), std::nullopt, settings_.mole_ms} : Prompt();
    return;
  }
  round_.reset();
  if (status.phase == Phase::kHit) return play({{Piece::kVisitor, std::nullopt, cell}, "hit", status.reaction_ms});
  play({{Piece::kRobot, std::nullopt, cell}, status.phase == Phase::kMiss ? "miss" : "wrong_pad"});
}

std::string MoleLoop::describe_prompt() const {
  if (prompt_.code == kPressRestart) return "Press the restart button to begin.";
  if (prompt_.code == kMoleUp) return fmt::format("A mole on {}!", game::cells_in_words(prompt_.cells));
  return GameLoop::describe_prompt();
}

}  // namespace ttt::boards
