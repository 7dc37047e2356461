#include "base/text.hpp"

#include <fmt/core.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/control_characters.hpp"

namespace ttt {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00A0";

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t changed = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({changed, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n\v\f";
  for (std::size_t before = std::string_view::npos; text.size() != before;) {
    before = text.size();
    text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
    text = text.substr(0, text.find_last_not_of(kSpaces) + 1);
    if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
    if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
  }
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::optional<double> parse_number(std::string_view text) {
  std::string digits(trim(text));
  if (digits.starts_with('+') && !digits.starts_with("+-")) digits.erase(0, 1);
  std::ranges::replace(digits, ',', '.');
  double value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, problem] = std::from_chars(digits.data(), end, value);
  if (problem != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string quote(std::string_view text) {
  constexpr int kLongest = 60;
  const std::string_view head = text.substr(0, kLongest + U8_MAX_LENGTH);
  const std::vector<std::uint8_t> bytes(head.begin(), head.end());
  std::string result = "\"";
  for (std::size_t end = 0; end < bytes.size();) {
    const std::size_t start = end;
    UChar32 letter = 0;  // It is negative for bytes that are no character.
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): the macro is ICU's.
    U8_NEXT(bytes, end, bytes.size(), letter);
    if (end > kLongest) return result + "...\"";
    const bool plain = letter >= 0 && !is_control(static_cast<char32_t>(letter));
    for (std::size_t at = start; at < end; ++at) {
      result += plain ? std::string(1, head[at]) : fmt::format("\\x{:02x}", bytes[at]);
    }
  }
  return result + "\"";
}

std::string nearest(std::string_view word, std::span<const std::string> candidates) {
  const std::string typed = lower(word.substr(0, 100));
  // A word that is part of a candidate, such as a key without its unit, is nearer than its edit distance says.
  return *std::ranges::min_element(candidates, {}, [&](const std::string& candidate) {
    const std::size_t distance = edit_distance(typed, lower(candidate));
    const bool part = typed.size() >= 3 && lower(candidate).find(typed) != std::string::npos;
    return part ? distance : 8 * distance;
  });
}

std::string list_in_words(std::span<const std::string> items, std::string_view last) {
  std::string result;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (at > 0) result += at + 1 == items.size() ? fmt::format(" {} ", last) : ", ";
    result += items[at];
  }
  return result;
}

}  // namespace ttt
