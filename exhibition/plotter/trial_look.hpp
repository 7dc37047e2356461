#pragma once

#include "controller/turn.hpp"

namespace ttt::exhibition {

/// Homes, reads the board and parks, as a turn does, but moves no piece. It shows whether the head and the eyes work.
[[nodiscard]] controller::TurnResult take_trial_look(const controller::Hardware& hardware,
                                                     const controller::Config& config);

}  // namespace ttt::exhibition
