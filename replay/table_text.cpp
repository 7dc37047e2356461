#include "replay/table_text.hpp"

#include <algorithm>
#include <array>

#include "base/replace.hpp"
#include "base/text.hpp"

namespace ttt::replay {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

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

/// An East Asian keyboard types these digits and signs.
void narrow_full_width(std::string& text) {
  constexpr std::string_view kNarrow = "+,-.0123456789";
  constexpr std::array kWide{"＋", "，", "－", "．", "０", "１", "２", "３", "４", "５", "６", "７", "８", "９"};
  for (std::size_t at = 0; at < kWide.size(); ++at) replace_all(text, kWide[at], kNarrow.substr(at, 1));
}

std::string undressed(std::string_view field) {
  if (field.size() > 3 && field.starts_with("=\"") && field.ends_with('"')) field = field.substr(2, field.size() - 3);
  if (field.starts_with('\'')) field.remove_prefix(1);
  if (field.ends_with('%')) field.remove_suffix(1);
  std::string text(trim(field));
  for (const std::string_view minus : {"\u2212", "\u2013"}) replace_all(text, minus, "-");
  for (const std::string_view gap : {"\u00A0", "\u202F", "\u2009", "\u2019", "'"}) replace_all(text, gap, " ");
  if (text.find_first_not_of("0123456789.,-") != kNone) narrow_full_width(text);
  if (text.starts_with('(') && text.ends_with(')')) return "-" + text.substr(1, text.size() - 2);
  return text.ends_with('-') ? "-" + text.substr(0, text.size() - 1) : text;
}

}  // namespace

std::size_t time_stamp_length(std::string_view line) {
  std::string_view rest = line;
  const auto take_all = [&](std::string_view letters) {
    const std::string_view taken = rest.substr(0, rest.find_first_not_of(letters));
    rest.remove_prefix(taken.size());
    return taken;
  };
  const auto take = [&](std::string_view word) {
    const bool found = rest.starts_with(word);
    if (found) rest.remove_prefix(word.size());
    return found;
  };
  constexpr std::string_view kDateAndTime = "0123456789:./-T";
  const bool bracket = take("[");
  std::string_view time = take_all(kDateAndTime);
  const bool date_first =
      std::ranges::count_if(time, [](char mark) { return mark == '-' || mark == '/' || mark == '.'; }) == 2;
  if (time.find(':') == kNone && date_first && take(" ")) time = take_all(kDateAndTime);
  if (time.find(':') == kNone || (bracket && !take("]"))) return 0;
  const bool gap = !take_all(" ").empty();
  const bool arrow = take("->") || take(">") || take("→");
  take_all(" ");
  return bracket || gap || arrow ? line.size() - rest.size() : 0;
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
