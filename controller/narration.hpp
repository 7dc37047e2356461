#pragma once

#include <string>

#include "controller/result.hpp"

/// A turn in plain words.
namespace ttt::controller {

/// The move and its rule, the outcome, or the refusal or fault. One line.
[[nodiscard]] std::string describe(const TurnResult& result);

/// The board as read, with the light readings beside it if there are any.
[[nodiscard]] std::string describe_reading(const TurnResult& result);

/// The board as read, with the move made.
[[nodiscard]] std::string board_after(const TurnResult& result);

}  // namespace ttt::controller
