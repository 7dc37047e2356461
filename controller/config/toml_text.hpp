#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ttt::controller {

/// Mends what people type in a file of `key = value` lines and TOML forbids, keeping every line where it is: a title
/// line, decimal commas, semicolons, `True`, typographic quotes, no-break spaces and words without quotes.
/// A first line that begins with one of `keys` is never taken for a title.
[[nodiscard]] std::string tidy_toml(std::string_view text, std::span<const std::string> keys);

}  // namespace ttt::controller
