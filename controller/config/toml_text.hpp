#pragma once

#include <string>
#include <string_view>

namespace ttt::controller {

/// Mends what people type in a file of `key = value` lines and TOML forbids, keeping every line where it is: a title
/// line, decimal commas, semicolons, `True`, typographic quotes, no-break spaces and words without quotes.
[[nodiscard]] std::string tidy_toml(std::string_view text);

}  // namespace ttt::controller
