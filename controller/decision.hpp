#pragma once

#include "base/stop.hpp"
#include "controller/config/config.hpp"
#include "controller/result.hpp"
#include "game/strategy.hpp"

/// These functions carry out the steps of a turn that need no robot.
namespace ttt::controller {

/// Returns the board if every cell was read and some game reaches it. Otherwise throws the refusal `unreadable` or
/// `impossible_board`.
[[nodiscard]] game::Board require_board(const vision::BoardReading& reading);

/// Returns the strategy's move on an unfinished board. Throws the refusal `visitors_turn`, or the strategy's fault.
[[nodiscard]] game::Choice choose_move(const game::Board& board, game::Strategy& strategy, Seed seed);

/// These two end a turn whose scanner saw no piece on the platform, or none in `cell` after the drop.
[[nodiscard]] Error no_piece_refusal(bool can_judge_platform);
[[nodiscard]] Error failed_drop_fault(game::Cell cell, bool can_judge_platform);

/// Returns what a turn with this seed would make of a reading, if the robot itself did not fail.
[[nodiscard]] TurnResult decide(const vision::BoardReading& reading, game::Strategy& strategy, Seed seed);

/// Returns what a turn with this seed would make of these light readings.
[[nodiscard]] TurnResult decide(const vision::LightScan& scan, const vision::LightRules& rules,
                                game::Strategy& strategy, Seed seed);

/// Returns the strategy that a config names. Raising `stop` ends a script that is still thinking.
[[nodiscard]] std::unique_ptr<game::Strategy> make_strategy(const Config& config, const StopFlag* stop = nullptr);

}  // namespace ttt::controller
