#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace ttt {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

char32_t byte_at(std::string_view bytes, std::size_t index) { return static_cast<unsigned char>(bytes[index]); }
bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

void append_utf8(std::string& text, char32_t point) {
  const int extra = (point >= 0x80 ? 1 : 0) + (point >= 0x800 ? 1 : 0) + (point >= 0x10000 ? 1 : 0);
  const char32_t lead = extra == 0 ? 0 : 0xFF80U >> extra;
  text += static_cast<char>(lead | (point >> (6 * extra)));
  for (int left = extra - 1; left >= 0; --left) text += static_cast<char>(0x80U | ((point >> (6 * left)) & 0x3FU));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    return byte_at(bytes, at + (big_endian ? 0 : 1)) << 8U | byte_at(bytes, at + (big_endian ? 1 : 0));
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t point = unit(at);
    if ((point & 0xFC00U) == 0xD800U && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00U) == 0xDC00U) {
      at += 2;
      point = 0x10000U + ((point & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
    }
    append_utf8(text, (point & 0x1FF800U) == 0xD800U ? U'\uFFFD' : point);
  }
  return text;
}

bool is_utf8(std::string_view bytes) {
  int owed = 0;
  for (const char byte : bytes) {
    const auto value = static_cast<unsigned char>(byte);
    if (continues_character(byte) != (owed > 0) || value == 0xC0 || value == 0xC1 || value > 0xF4) return false;
    owed = owed > 0 ? owed - 1 : (value >= 0xC0 ? 1 : 0) + (value >= 0xE0 ? 1 : 0) + (value >= 0xF0 ? 1 : 0);
  }
  return owed == 0;
}

std::string from_windows_1252(std::string_view bytes) {
  constexpr std::u32string_view kFrom80 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const char32_t value = byte_at(bytes, at);
    append_utf8(text, value >= 0x80 && value < 0xA0 ? kFrom80[value - 0x80] : value);
  }
  return text;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true);
  if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) return from_utf16(bytes, bytes[0] == '\0');
  while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  return is_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes);
}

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

std::string decode_text(std::string_view bytes) {
  const std::string text = to_utf8(bytes);
  std::string result;
  result.reserve(text.size());
  char previous = '\0';
  for (const char letter : text) {
    if (letter != '\n' || previous != '\r') result += letter == '\r' ? '\n' : letter;
    previous = letter;
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::size_t kept = std::min(text.size(), kLongest);
  while (kept > 0 && kept < text.size() && continues_character(text[kept])) --kept;
  const bool well_formed = is_utf8(text.substr(0, kept));
  std::string result = "\"";
  for (const char letter : text.substr(0, kept)) {
    const auto value = static_cast<unsigned char>(letter);
    const bool plain = value >= 0x20 && value != 0x7F && (value < 0x80 || well_formed);
    result += plain ? std::string(1, letter) : fmt::format("\\x{:02x}", value);
  }
  return result + (kept < text.size() ? "...\"" : "\"");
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
