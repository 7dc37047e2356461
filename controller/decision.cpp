#include "controller/decision.hpp"

#include <fmt/core.h>

#include "controller/error_codes.hpp"
#include "game/catalogue.hpp"
#include "vision/error_codes.hpp"

namespace ttt::controller {

game::Board require_board(const vision::BoardReading& reading) {
  const std::optional<game::Board> board = reading.board();
  if (!board) {
    throw refusal(codes::kUnreadable,
                  fmt::format("The robot is not sure what lies in {}.", game::cells_in_words(reading.unread())),
                  "Put each piece in the middle of its cell, keep hands and shadows away and check the sensor, then "
                  "press Run again.");
  }
  game::require_possible(*board);
  return *board;
}

game::Choice choose_move(const game::Board& board, game::Strategy& strategy, Seed seed) {
  game::require_robots_turn(board);
  constexpr std::uint64_t kStrategyStream = 100;
  Random random(derive_seed(seed, kStrategyStream));
  return game::ask(strategy, board, random);
}

Error no_piece_refusal(bool can_judge_platform) {
  if (!can_judge_platform) {
    return refusal(codes::kNoPiece, "The robot sees no piece of its own on the platform.",
                   "Put one there, then press Run again. If one is there, have `ttt setup` measure the platform.");
  }
  return refusal(codes::kNoPiece, "There is no robot's piece on the platform.", "Put one there, then press Run again.");
}

Error failed_drop_fault(game::Cell cell, bool can_judge_platform) {
  return fault(codes::kDropFailed,
               fmt::format("The piece is not in cell {}: the pliers missed it or lost it{}.", cell.number,
                           can_judge_platform ? "" : ", or there was no robot's piece on the platform"),
               "Put the piece back on the platform and check the pliers' belt and rubber band, then press Run again.");
}

TurnResult decide(const vision::BoardReading& reading, game::Strategy& strategy, Seed seed) {
  TurnResult result{.reading = reading};
  try {
    game::Board board = require_board(reading);
    if (!game::outcome(board)) {
      const game::Choice choice = choose_move(board, strategy, seed);
      board = board.with(choice.cell, game::Piece::kRobot);
      result.status = Status::kMoved;
      result.move = choice.cell;
      result.rule = choice.rule;
    }
    result.outcome = game::outcome(board);
  } catch (const Error& error) {
    result.fail(error);
  }
  return result;
}

TurnResult decide(const vision::LightScan& scan, const vision::LightRules& rules, game::Strategy& strategy, Seed seed) {
  TurnResult result;
  try {
    result = decide(vision::classify(scan, rules), strategy, seed);
  } catch (const Error& error) {
    result.reading = vision::BoardReading();
    result.fail(error);
  }
  result.scan = scan;
  return result;
}

std::unique_ptr<game::Strategy> make_strategy(const Config& config, const StopFlag* stop) {
  game::StrategyOptions options;
  options.stop = stop;
  options.time_limit = std::chrono::milliseconds(config.strategy_time_limit_ms);
  return game::make_strategy(config.strategy, options);
}

}  // namespace ttt::controller
