#pragma once

#include <string_view>

#include "exhibition/exhibition.hpp"

namespace ttt::exhibition {

constexpr std::string_view kKeyboardHelp =
    "Enter is Run. Type s and Enter to stop, a to accept the board as it lies, or q to leave.";

/// Takes instructions from standard input until `leave` is raised or q is typed. The end of the input ends nothing,
/// since a service has none.
void read_keyboard(Exhibition& exhibition, const StopFlag& leave);

}  // namespace ttt::exhibition
