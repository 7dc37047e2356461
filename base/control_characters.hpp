#pragma once

#include <string>
#include <string_view>

namespace ttt {

/// Returns whether a character steers a terminal in place of being shown: a C0 or C1 control, a line or paragraph
/// separator, or an override of the writing direction.
[[nodiscard]] bool is_control(char32_t letter);

/// Returns UTF-8 text with a space in place of each such character, except those in `kept`. A stray byte that is a
/// control in an 8-bit encoding is replaced too.
[[nodiscard]] std::string without_controls(std::string_view text, std::string_view kept = "");

/// Returns JSON with each such character that JSON allows bare written as an escape, which means the same to a parser.
[[nodiscard]] std::string with_controls_escaped(std::string json);

}  // namespace ttt
