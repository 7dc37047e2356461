#include "boards/tiles.hpp"

#include <algorithm>

namespace ttt::boards {

using Code = Prompt::Code;

core::TilesOrders TilesSpec::orders(const Board& board) const {
  core::TilesOrders orders{.move_ms = static_cast<std::uint16_t>(move_ms), .hold = hold};
  for (const Cell cell : game::kCells) {
    const auto face = static_cast<std::size_t>(std::ranges::find(kFaces, board.at(cell)) - kFaces.begin());
    orders.pulse_us[cell.index()] = pulse_us(degrees[cell.index()].at(face));
  }
  return orders;
}

Tiles::Tiles(const Parts& parts, const TilesSpec& spec)
    : Table(parts, {Rules::kTicTacToe, spec.players == Players::kComputerFirst ? Piece::kRobot : Piece::kVisitor},
            spec.players == Players::kTwoPeople),
      spec_(spec) {}

void Tiles::step(game::Strategy& strategy) {
  const auto status = exchange<core::TilesStatus>(link_, spec_.orders(match().board()));
  // The answer tells of the time before these orders.
  const bool shown = std::exchange(sent_, match().board()) == match().board() && !status.moving;
  const CellSet pressed(status.pressed);

  if (match().outcome()) {
    prompt_ = {shown ? Code::kOver : Code::kWait};
    if (shown && !pressed.empty()) restart();
  } else if (computers_turn()) {
    if (shown) play(consult(strategy));
  } else if (!pressed.empty()) {
    take_press(pressed);
  } else if (shown && prompt_.code == Code::kWait) {
    prompt_ = {Code::kYourMove};
  }
}

void Tiles::take_press(CellSet pressed) {
  if (pressed.size() > 1) {
    prompt_ = {Code::kTwoButtons, pressed};
  } else if (match().board().at(pressed.nth(0)) != Piece::kEmpty) {
    prompt_ = {Code::kTaken, pressed};
  } else {
    play({{*match().mover(), std::nullopt, pressed.nth(0)}});
  }
}

}  // namespace ttt::boards
