#include "boards/ovid/game_loop.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "boards/ovid/model.hpp"

namespace ttt::boards {

namespace {

/// The simulated helper waits long enough for a person to read what the referee says.
constexpr int kHelperWaitsMs = 1200;

std::optional<Piece> first_mover(const Players& players) {
  if (players.two_people()) return std::nullopt;
  return players.computer_first() ? Piece::kRobot : Piece::kVisitor;
}

CellSet differences(const Board& one, const Board& other) {
  CellSet cells;
  for (const Cell cell : game::kCells) {
    if (one.at(cell) != other.at(cell)) cells = cells.with(cell);
  }
  return cells;
}

std::string describe_correction(const Board& board, CellSet cells) {
  std::vector<std::string> steps;
  for (const Piece piece : {Piece::kEmpty, Piece::kVisitor, Piece::kRobot}) {
    const CellSet wrong = cells & board.cells(piece);
    const std::string what = piece == Piece::kEmpty ? "nothing" : "an " + letter(piece);
    if (!wrong.empty()) steps.push_back(fmt::format("{} on {}", what, game::cells_in_words(wrong)));
  }
  return fmt::format("There should be {}.", list_in_words(steps));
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

OvidLoop::OvidLoop(const Parts& parts, const OvidSettings& settings)
    : GameLoop(parts, {settings.rules(), first_mover(settings.players)}, settings.players.two_people()),
      settings_(settings) {
  if (match().rules().pieces_move() && !two_people()) solver_.emplace(settings.variant());
}

void OvidLoop::restart() {
  GameLoop::restart();
  requested_.reset();
  declined_.reset();
  cleared_ = false;
}

void OvidLoop::step(game::Strategy& strategy) {
  const auto status = exchange<core::OvidStatus>(link_, core::OvidCommand());
  if (status.steady_ms < settings_.settle_ms) return;
  const Sensed sensed = read_holes(status, settings_.sensor_kind());
  if (!sensed.unclear.empty()) {
    prompt_ = {kUnclear, sensed.unclear};
    return;
  }
  follow(sensed.board);
  if (cleared_ && computers_turn() && !requested_) requested_ = solver_ ? solve() : consult(strategy);
  prompt_ = declined_.value_or(explain(sensed.board));
}

PlayedMove OvidLoop::solve() {
  const int sign = solver_->value(match().board(), Piece::kRobot).sign;
  return {random_.pick(solver_->best_moves(match().board(), Piece::kRobot)), sign > 0   ? "forced win"
                                                                             : sign < 0 ? "hold out"
                                                                                        : "hold the draw"};
}

void OvidLoop::follow(const Board& sensed) {
  if (sensed == Board()) {
    if (match().plies() > 0) restart();
    cleared_ = true;
  } else if (cleared_ && computers_turn()) {
    if (requested_ && after(match().board(), requested_->move) == sensed)
      play(*std::exchange(requested_, std::nullopt));
  } else if (cleared_) {
    for (const Move& move : match().legal_moves()) {
      if (after(match().board(), move) == sensed) return play({move});
    }
  }
}

bool OvidLoop::slides(Piece side) const {
  return match().rules().pieces_move() && match().board().cells(side).size() == OvidRules::kTokensEach;
}

Prompt OvidLoop::explain(const Board& sensed) const {
  if (!cleared_) return {kClearBoard, ~sensed.cells(Piece::kEmpty)};
  if (match().outcome()) return {Prompt::kOver};

  const Board& board = match().board();
  const CellSet changed = differences(board, sensed);
  if (requested_) {
    const Move& move = requested_->move;
    const bool under_way = changed.empty() || (move.from && sensed == board.with(*move.from, Piece::kEmpty));
    return under_way ? Prompt{kMoveForComputer, {}, move} : Prompt{kPutBack, changed};
  }
  if (changed.empty()) return {Prompt::kYourMove};

  const Piece side = match().mover().value_or(Piece::kVisitor);
  const CellSet left = changed & board.cells(side) & sensed.cells(Piece::kEmpty);
  const CellSet arrived = changed & board.cells(Piece::kEmpty) & sensed.cells(side);
  if (!slides(side) || left.size() != 1 || changed != (left | arrived) || arrived.size() > 1)
    return {kPutBack, changed};
  if (arrived.empty()) return {kLifted, left};
  return {kOutOfReach, changed, Move{side, left.nth(0), arrived.nth(0)}};
}

std::string OvidLoop::describe_reach(Cell from) const {
  const CellSet open = settings_.variant().reach(from) & match().board().cells(Piece::kEmpty);
  return open.empty() ? "It has nowhere to go." : fmt::format("It can reach {}.", game::cells_in_words(open));
}

std::string OvidLoop::describe_prompt() const {
  const PromptCode code = prompt_.code;
  const CellSet cells = prompt_.cells;
  const std::optional<Move>& move = prompt_.move;
  if (code == kLifted)
    return fmt::format("The token of {} is lifted. {}", game::cells_in_words(cells), describe_reach(cells.nth(0)));
  if (code == kMoveForComputer) {
    return move->from ? fmt::format("For the computer, move the O from cell {} to cell {}.", move->from->number,
                                    move->to.number)
                      : fmt::format("For the computer, put an O on cell {}.", move->to.number);
  }
  if (code == kOutOfReach) {
    return fmt::format("The token of cell {} may not go to cell {}. {}", move->from->number, move->to.number,
                       describe_reach(*move->from));
  }
  if (code == kPutBack)
    return "That is not a move that may be made now. " + describe_correction(match().board(), cells);
  if (code == kUnclear)
    return fmt::format("Both switches are closed at {}. Seat the token properly.", game::cells_in_words(cells));
  if (code == kPickToken) return "All your tokens are on the board. Lift one of them.";
  if (code == kClearBoard) return "Take all the tokens off to begin.";
  return GameLoop::describe_prompt();
}

void OvidLoop::assist(Model& model) const {
  auto& table = dynamic_cast<OvidModel&>(model);
  if (prompt_.code == kClearBoard) table.lay_out({});
  if (prompt_.code != kMoveForComputer) return;
  table.pause(kHelperWaitsMs);
  table.lay_out(after(match().board(), *prompt_.move));
}

void OvidLoop::put_right(Model& model) const {
  if (!prompt_.code.objects) return;
  model.pause(kHelperWaitsMs);
  dynamic_cast<OvidModel&>(model).lay_out(match().board());
}

void OvidLoop::point_at(Cell cell, Model& model) {
  if (match().outcome()) return GameLoop::point_at(cell, model);
  if (!cleared_ || computers_turn()) return;
  auto& table = dynamic_cast<OvidModel&>(model);
  const Board& board = match().board();
  const Piece side = side_at_hand();
  const CellSet lifted = board.cells(side) & table.board().cells(Piece::kEmpty);
  declined_.reset();

  if (slides(side) && board.at(cell) == side) {
    if (!lifted.empty()) table.lay_out(board);
    if (!lifted.contains(cell)) table.lay_out(board.with(cell, Piece::kEmpty));
  } else if (slides(side) && lifted.empty()) {
    declined_ = {kPickToken, board.cells(side)};
  } else if (board.at(cell) != Piece::kEmpty) {
    declined_ = {Prompt::kTaken, CellSet().with(cell)};
  } else {
    const Board without = lifted.empty() ? board : board.with(lifted.nth(0), Piece::kEmpty);
    // A tap on a token that was put where it may not go lifts it again.
    table.lay_out(table.board().at(cell) == side ? without : without.with(cell, side));
  }
}

}  // namespace ttt::boards
