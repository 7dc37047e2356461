#include "replay/table_text.hpp"

#include <algorithm>

#include "base/replace.hpp"
#include "base/text.hpp"

namespace ttt::replay {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

/// Takes a quoted text off the front of `row`.
std::string take_quoted(std::string_view& row, bool& open) {
  std::string text;
  while (row.starts_with('"')) {
    const std::size_t close = row.find('"', 1);
    open = close == kNone;
    text += row.substr(1, close - 1);
    row.remove_prefix(open ? row.size() : close + 1);
    if (row.starts_with('"')) text += '"';
  }
  return text;
}

/// Whether `digits` is like "1,023" or "12 345 678", with `mark` between the groups.
bool is_grouped(std::string_view digits, char mark) {
  if (digits.starts_with('-') || digits.starts_with('+')) digits.remove_prefix(1);
  if (digits.size() < 5 || digits.size() % 4 == 0 || digits.starts_with('0')) return false;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    const bool digit = digits[at] >= '0' && digits[at] <= '9';
    if ((digits.size() - at) % 4 == 0 ? digits[at] != mark : !digit) return false;
  }
  return true;
}

/// The digits and signs that an East Asian keyboard types, U+FF0B to U+FF19.
void narrow_full_width(std::string& text) {
  for (const char letter : std::string_view("+,-.0123456789")) {
    replace_all(text, std::string{'\xEF', '\xBC', static_cast<char>(letter + 0x60)}, std::string_view(&letter, 1));
  }
}

std::string undressed(std::string_view field) {
  if (field.size() > 3 && field.starts_with("=\"") && field.ends_with('"')) field = field.substr(2, field.size() - 3);
  if (field.starts_with('\'')) field.remove_prefix(1);
  if (field.ends_with('%')) field.remove_suffix(1);
  std::string text(trim(field));
  for (const std::string_view minus : {"\u2212", "\u2013"}) replace_all(text, minus, "-");
  for (const std::string_view gap : {"\u00A0", "\u202F", "\u2009", "\u2019", "'"}) replace_all(text, gap, " ");
  if (text.find('\xEF') != kNone) narrow_full_width(text);
  if (text.starts_with('(') && text.ends_with(')')) return "-" + text.substr(1, text.size() - 2);
  return text.ends_with('-') ? "-" + text.substr(0, text.size() - 1) : text;
}

}  // namespace

Fields split_fields(std::string_view row, char delimiter) {
  const std::string_view ends = delimiter == ' ' ? " \t" : std::string_view(&delimiter, 1);
  const std::string_view padding = delimiter == '\t' ? " " : " \t";
  if (delimiter == ' ') row = trim(row);
  Fields fields;
  for (bool more = true; more;) {
    row.remove_prefix(std::min(row.find_first_not_of(padding), row.size()));
    const bool quoted = row.starts_with('"');
    std::string text = take_quoted(row, fields.open);
    const std::size_t end = row.find_first_of(ends);
    const std::string_view rest = trim(row.substr(0, end));
    fields.stray_quote = fields.stray_quote || (quoted && !rest.empty());
    fields.texts.emplace_back(trim(text += rest));
    more = end != kNone;
    if (more) row.remove_prefix(end + 1);
  }
  return fields;
}

std::optional<Figure> parse_figure(std::string_view field) {
  constexpr std::size_t kLongest = 64;
  if (field.size() > kLongest) return std::nullopt;
  std::string text = undressed(field);
  if (const std::optional<double> plain = parse_number(text)) {
    return Figure{*plain, is_grouped(text, ',') || is_grouped(text, '.')};
  }
  for (const char mark : {',', '.', ' '}) {
    const std::size_t point = text.find_first_of(mark == ' ' ? ".," : mark == ',' ? "." : ",");
    const std::string whole = text.substr(0, point);
    if (!is_grouped(whole, mark) || text.find(mark, whole.size()) != kNone) continue;
    std::erase(text, mark);
    if (const std::optional<double> value = parse_number(text)) return Figure{*value};
  }
  return std::nullopt;
}

}  // namespace ttt::replay
