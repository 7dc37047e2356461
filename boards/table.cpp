#include "boards/table.hpp"

namespace ttt::boards {

std::string_view name(Prompt::Code code) {
  constexpr std::array kNames{"wait",        "your_move",         "over",         "taken",    "two_buttons",
                              "lifted",      "move_for_computer", "out_of_reach", "put_back", "unclear",
                              "clear_board", "press_restart",     "mole"};
  return kNames.at(static_cast<std::size_t>(code));
}

void Table::restart() {
  if (match_.plies() > 0 && !match_.outcome()) listener_.ended(match_);
  match_ = start_;
  prompt_ = {};
}

void Table::play(const Played& played) {
  match_.play(played.move);
  prompt_ = {};
  listener_.moved(match_, played);
  if (match_.outcome()) listener_.ended(match_);
}

Played Table::consult(game::Strategy& strategy) {
  game::Choice choice = game::ask(strategy, match_.board(), random_);
  return {{Piece::kRobot, std::nullopt, choice.cell}, std::move(choice.rule)};
}

std::uint16_t pulse_us(int degrees) {
  return static_cast<std::uint16_t>(core::kShortestPulseUs +
                                    (core::kLongestPulseUs - core::kShortestPulseUs) * degrees / 180);
}

void give_up_on_restarts() {
  throw fault(
      "keeps_restarting", "The Arduino restarts again and again.",
      "Give the servos and pixels a supply of their own, and check that its ground is joined to the Arduino's.");
}

}  // namespace ttt::boards
