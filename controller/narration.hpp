#pragma once

#include <string>

#include "controller/result.hpp"

/// These functions describe a turn in plain words.
namespace ttt::controller {

/// Returns one line with the move and its rule, the outcome, or the refusal or fault.
[[nodiscard]] std::string describe(const TurnResult& result);

/// Returns the board as read, with the light readings beside it if there are any.
[[nodiscard]] std::string describe_reading(const TurnResult& result);

/// Returns the board as read, with the move made.
[[nodiscard]] std::string board_after(const TurnResult& result);

}  // namespace ttt::controller
