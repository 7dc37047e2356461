#include "boards/mole.hpp"

#include <algorithm>

namespace ttt::boards {

namespace {

using Code = Prompt::Code;
using core::Phase;

/// The pause before a mole varies, so that it cannot be learnt.
constexpr int kShortestWaitMs = 700;
constexpr int kLongestWaitMs = 1500;

int count_differing(CellSet one, CellSet other) { return CellSet(one.bits() ^ other.bits()).size(); }

}  // namespace

core::MoleOrders MoleSpec::orders(const Board& board) const {
  core::MoleOrders orders{.player = static_cast<core::Cells>(board.cells(Piece::kVisitor).bits()),
                          .mole = static_cast<core::Cells>(board.cells(Piece::kRobot).bits()),
                          .up_ms = static_cast<std::uint16_t>(mole_ms),
                          .serpentine = serpentine,
                          .brightness = static_cast<std::uint8_t>(brightness_percent * 255 / 100),
                          .rest_us = pulse_us(hammer_rest_degrees),
                          .strike_us = pulse_us(hammer_strike_degrees)};
  std::ranges::copy(touch_counts, orders.touch_counts);
  return orders;
}

Board nearest_position(const Board& board) {
  constexpr int kThreatWeight = 10;
  const auto distance = [&](const Board& other) {
    if (!(other.cells(Piece::kEmpty) & ~board.cells(Piece::kEmpty)).empty()) return std::numeric_limits<int>::max();
    int sum = 0;
    for (const Piece side : {Piece::kVisitor, Piece::kRobot}) {
      sum += count_differing(board.cells(side), other.cells(side)) +
             kThreatWeight * count_differing(game::winning_cells(board, side), game::winning_cells(other, side));
    }
    return sum;
  };
  return *std::ranges::min_element(game::robot_positions(), {}, distance);
}

Mole::Mole(const Parts& parts, const MoleSpec& spec) : Table(parts, {Rules::kMole, std::nullopt}, false), spec_(spec) {}

void Mole::restart() {
  Table::restart();
  started_ = true;
  round_.reset();
}

void Mole::step(game::Strategy& strategy) {
  core::MoleOrders orders = spec_.orders(match().board());
  if (round_) {
    orders.round = rounds_;
    orders.index = static_cast<std::uint8_t>(round_->cell.index());
    orders.wait_ms = static_cast<std::uint16_t>(round_->wait_ms);
  }
  const auto status = exchange<core::MoleStatus>(link_, orders);

  if (round_ && status.round == rounds_) follow(status);
  if (status.restart_pressed) {
    restart();
  } else if (!started_ || match().outcome()) {
    prompt_ = {started_ ? Code::kOver : Code::kPressRestart};
  } else if (orders.round == 0) {
    send_mole(strategy);
  }
}

void Mole::send_mole(game::Strategy& strategy) {
  const CellSet free = match().board().cells(Piece::kEmpty);
  const Cell cell = spec_.hard ? game::ask(strategy, nearest_position(match().board()), random_).cell
                               : free.nth(random_.below(free.size()));
  round_ = {cell, kShortestWaitMs + random_.below(kLongestWaitMs - kShortestWaitMs)};
  rounds_ = static_cast<std::uint8_t>(rounds_ % 255 + 1);
}

void Mole::follow(const core::MoleStatus& status) {
  const Cell cell = round_->cell;
  if (status.phase < Phase::kHit) {
    prompt_ = status.phase == Phase::kUp ? Prompt{Code::kMole, CellSet().with(cell)} : Prompt();
    return;
  }
  round_.reset();
  if (status.phase == Phase::kHit) return play({{Piece::kVisitor, std::nullopt, cell}, "hit", status.reaction_ms});
  play({{Piece::kRobot, std::nullopt, cell}, status.phase == Phase::kMiss ? "miss" : "wrong_pad"});
}

}  // namespace ttt::boards
