#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace ttt {

/// Without white space, no-break spaces included, at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Returns the text with its ASCII letters in lower case.
[[nodiscard]] std::string lower(std::string_view text);

/// A finite decimal number, with a point or a decimal comma, whatever the locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// A user's text, fit for a message: in quotes, with control characters escaped, and cut short if long.
[[nodiscard]] std::string quote(std::string_view text);

/// The candidate that `word` was most likely meant to be. There must be at least one.
[[nodiscard]] std::string nearest(std::string_view word, std::span<const std::string> candidates);

/// "a", "a and b", "a, b and c", with `last` in place of "and".
[[nodiscard]] std::string list_in_words(std::span<const std::string> items, std::string_view last = "and");

}  // namespace ttt
