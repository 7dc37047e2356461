#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/json_object.hpp"

namespace ttt::app {

/// Writes a line to standard output and flushes it, so that a script at the other end of a pipe sees it at once.
void say(std::string_view line);
void say(const JsonObject& object);

/// Shows `prompt` and reads a line of standard input, in any encoding that decode_text() knows. Returns nothing at the
/// end of input or after a signal. A line is cut off at 4,096 bytes.
[[nodiscard]] std::optional<std::string> read_line(std::string_view prompt = "");
/// Returns whether read_line() holds a line that came in with an earlier one, and that poll() therefore cannot see.
[[nodiscard]] bool line_waiting();

/// Draws a board's nine characters as a grid of three rows. With `numbered`, an empty cell shows its number.
[[nodiscard]] std::string draw_board(std::string_view cells, bool numbered = false);

}  // namespace ttt::app
