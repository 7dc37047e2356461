#include "boards/ovid.hpp"

namespace ttt::boards {

namespace {

using Code = Prompt::Code;

std::optional<Piece> first_mover(Players players) {
  if (players == Players::kTwoPeople) return std::nullopt;
  return players == Players::kComputerFirst ? Piece::kRobot : Piece::kVisitor;
}

CellSet differences(const Board& one, const Board& other) {
  CellSet cells;
  for (const Cell cell : game::kCells) {
    if (one.at(cell) != other.at(cell)) cells = cells.with(cell);
  }
  return cells;
}

}  // namespace

Sensed read_holes(const core::OvidStatus& status, Sensors sensors) {
  const CellSet first(status.first);
  const CellSet second(status.second);
  const bool reed = sensors == Sensors::kReed;
  // A magnet over a hole that has no token yet counts for nothing.
  const CellSet present = reed ? first | second : sensors == Sensors::kOptical ? ~first : first;
  Sensed sensed{.unclear = reed ? first & second : CellSet()};
  for (const Cell cell : present)
    sensed.board = sensed.board.with(cell, second.contains(cell) ? Piece::kRobot : Piece::kVisitor);
  return sensed;
}

Ovid::Ovid(const Parts& parts, const OvidSpec& spec)
    : Table(parts, {spec.rules, first_mover(spec.players)}, spec.players == Players::kTwoPeople), spec_(spec) {
  if (is_ovid(spec.rules) && !two_people()) solver_.emplace(spec.rules);
}

void Ovid::restart() {
  Table::restart();
  ordered_.reset();
  cleared_ = false;
}

void Ovid::step(game::Strategy& strategy) {
  const auto status = exchange<core::OvidStatus>(link_, core::OvidOrders());
  if (status.steady_ms < spec_.settle_ms) return;
  const Sensed sensed = read_holes(status, spec_.sensors);
  if (!sensed.unclear.empty()) {
    prompt_ = {Code::kUnclear, sensed.unclear};
    return;
  }
  follow(sensed.board);
  if (cleared_ && computers_turn() && !ordered_) ordered_ = solver_ ? solve() : consult(strategy);
  prompt_ = explain(sensed.board);
}

Played Ovid::solve() {
  const int sign = solver_->value(match().board(), Piece::kRobot).sign;
  return {random_.pick(solver_->best_moves(match().board(), Piece::kRobot)), sign > 0   ? "forced win"
                                                                             : sign < 0 ? "hold out"
                                                                                        : "hold the draw"};
}

void Ovid::follow(const Board& sensed) {
  if (sensed == Board()) {
    if (match().plies() > 0) restart();
    cleared_ = true;
  } else if (cleared_ && computers_turn()) {
    if (ordered_ && after(match().board(), ordered_->move) == sensed) play(*std::exchange(ordered_, std::nullopt));
  } else if (cleared_) {
    for (const Move& move : match().legal_moves()) {
      if (after(match().board(), move) == sensed) return play({move});
    }
  }
}

Prompt Ovid::explain(const Board& sensed) const {
  if (!cleared_) return {Code::kClearBoard, ~sensed.cells(Piece::kEmpty)};
  if (match().outcome()) return {Code::kOver};

  const Board& board = match().board();
  const CellSet changed = differences(board, sensed);
  if (ordered_) {
    const Move& move = ordered_->move;
    const bool under_way = changed.empty() || (move.from && sensed == board.with(*move.from, Piece::kEmpty));
    return under_way ? Prompt{Code::kMoveForComputer, {}, move} : Prompt{Code::kPutBack, changed};
  }
  if (changed.empty()) return {Code::kYourMove};

  const Piece side = match().mover().value_or(Piece::kVisitor);
  const CellSet left = changed & board.cells(side) & sensed.cells(Piece::kEmpty);
  const CellSet arrived = changed & board.cells(Piece::kEmpty) & sensed.cells(side);
  const bool slides = is_ovid(spec_.rules) && board.cells(side).size() == kTokensEach;
  if (!slides || left.size() != 1 || changed != (left | arrived) || arrived.size() > 1)
    return {Code::kPutBack, changed};
  if (arrived.empty()) return {Code::kLifted, left};
  return {Code::kOutOfReach, changed, Move{side, left.nth(0), arrived.nth(0)}};
}

}  // namespace ttt::boards
