#include "base/toml_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "base/replace.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

/// toml++ recurses once for each part of a dotted key, and limits only the nesting of values.
constexpr std::ptrdiff_t kMostDotsInLine = 1000;
/// The file is parsed again after each line that is mended.
constexpr std::size_t kMostMendedLines = 500;
constexpr std::size_t kNowhere = std::string_view::npos;

std::string with_straight_quotes(std::string line) {
  for (const std::string_view curly : {"“", "”", "„"}) replace_all(line, curly, "\"");
  for (const std::string_view curly : {"‘", "’"}) replace_all(line, curly, "'");
  return line;
}

/// Curly quotes in a comment, or within straight ones, are only text.
bool quotes_with_curly(const std::string& line) {
  constexpr std::string_view kOpeners = "\"'#";
  return with_straight_quotes(line).find_first_of(kOpeners) < line.find_first_of(kOpeners);
}

bool parses(const std::string& text) {
  try {
    static_cast<void>(toml::parse(text));
    return true;
  } catch (const toml::parse_error&) {
    return false;
  }
}

bool is_remark(std::string_view line) {
  line = trim(line);
  return line.empty() || line.starts_with('#') || line.starts_with(';') || line.starts_with("```");
}

class TomlMender {
 public:
  TomlMender(std::string_view text, const TomlKind& kind) : kind_(kind) {
    while (!text.empty()) {
      const std::string& line = lines_.emplace_back(text.substr(0, text.find('\n')));
      if (std::ranges::count(line, '.') > kMostDotsInLine) throw kind.error(lines_.size(), "The line is too long");
      text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
  }

  toml::table parse() {
    for (;;) {
      std::string text;
      for (const std::string& line : lines_) text.append(line).append("\n");
      try {
        return toml::parse(text);
      } catch (const toml::parse_error& problem) {
        const std::size_t number = std::clamp<std::size_t>(problem.source().begin.line, 1, lines_.size());
        if (mended_.size() == kMostMendedLines) {
          throw kind_.error(number, fmt::format("More than {} lines are not TOML", kMostMendedLines));
        }
        if (!straighten_from(number) && !(mended_.insert(number).second && mend(number))) {
          const bool may_be_title = number == 1 && lines_.front().find_first_of("=[") == kNowhere;
          throw kind_.error(number, may_be_title ? "The line is not key = value; if it is a title, put # before it"
                                                 : std::string(problem.description()));
        }
      }
    }
  }

 private:
  /// A word processor curls every quote, so the rest of the file is mended at once.
  bool straighten_from(std::size_t number) {
    const std::string& first = lines_[number - 1];
    const std::string setting = first.substr(0, first.find('#'));
    if (is_remark(first) || is_title(number) || with_straight_quotes(setting) == setting) return false;
    if (!quotes_with_curly(first) && parses(without_semicolon(first))) return false;
    std::size_t count = 0;
    for (std::size_t at = number - 1; at < lines_.size(); ++at) {
      const auto odd = [&](char mark) { return std::ranges::count(lines_[at], mark) % 2 == 1; };
      const bool half_curly = (odd('"') || odd('\'')) && !is_remark(lines_[at]) && !parses(lines_[at]);
      if (at >= number && !quotes_with_curly(lines_[at]) && !half_curly) continue;
      const std::string straight = with_straight_quotes(lines_[at]);
      if (straight != std::exchange(lines_[at], straight)) ++count;
    }
    kind_.warn(number, fmt::format("Curly quotes are read as straight ones{}.",
                                   count > 1 ? fmt::format(", on {} lines from here on", count) : ""));
    return true;
  }

  bool mend(std::size_t number) {
    std::string& line = lines_[number - 1];
    const std::string typed(trim(line));
    if (is_remark(typed) || is_title(number)) {
      kind_.warn(number, fmt::format("{} is not key = value, and is passed over. Correct it, or put # before it.",
                                     quote(line)));
      line.clear();
      title_passed_ = title_passed_ || !is_remark(typed);
      return true;
    }
    const std::string better = mended_setting(typed, number);
    if (better == line) return false;
    const bool opens_list = std::ranges::count(better, '[') > std::ranges::count(better, ']');
    const bool only_trimmed = better == typed && typed.find('=') == kNowhere;
    if (!parses(better) && !opens_list && !only_trimmed) return false;
    kind_.warn(number, fmt::format("The line is not valid TOML, and is read as: {}", escaped(better)));
    line = better;
    return true;
  }

  static std::string escaped(std::string text) {
    std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return text;
  }

  [[nodiscard]] bool is_key(std::string_view name) const { return std::ranges::count(kind_.keys, lower(name)) > 0; }
  [[nodiscard]] bool is_key_in_section(std::string_view name) const {
    return std::ranges::any_of(kind_.keys, [&](const std::string& key) { return key.ends_with("." + lower(name)); });
  }

  /// A title is the first line of text, above the settings. A line that begins with a key only lacks its `=`.
  [[nodiscard]] bool is_title(std::size_t number) const {
    const auto here = lines_.begin() + static_cast<std::ptrdiff_t>(number - 1);
    const auto sets = [](const std::string& line) { return line.find('=') != kNowhere; };
    const std::string_view line = trim(*here);
    return !title_passed_ && !sets(*here) && !line.starts_with('[') &&
           !is_key(line.substr(0, line.find_first_of(" \t:"))) && std::all_of(lines_.begin(), here, is_remark) &&
           std::any_of(here, lines_.end(), sets);
  }

  static std::string without_semicolon(std::string text) {
    const std::size_t open = text.find_first_of("\"'");
    const std::size_t close = open == kNowhere ? open : text.find(text[open], open + 1);
    if (close != kNowhere && text.compare(close + 1, 1, ";") == 0) text.erase(close + 1, 1);
    return text;
  }

  /// Text without quotes may hold `=`, as a command or an address does, but not where it looks like a second setting.
  [[nodiscard]] bool holds_setting(std::string_view value) const {
    for (std::size_t at = value.find('='); at != kNowhere; at = value.find('=', at + 1)) {
      const std::string_view before = value.substr(0, at);
      const std::string_view word = before.substr(before.find_last_of(" \t,;") + 1);
      if (word.empty() || value.substr(at + 1).starts_with(' ') || is_key(word) || is_key_in_section(word)) return true;
    }
    return false;
  }

  [[nodiscard]] std::string mended_setting(const std::string& line, std::size_t number) const {
    const std::size_t equals = line.find('=');
    if (equals == kNowhere || line.starts_with('[') || line.find('#') < equals) return line;
    const std::string key = std::string(trim(std::string_view(line).substr(0, equals))) + " = ";
    const std::string_view rest = trim(std::string_view(line).substr(equals + 1));
    std::string value(trim(rest.substr(0, rest.find('#'))));
    if (value.find_first_of("\"'{") != kNowhere) return key + without_semicolon(std::string(rest));

    replace_all(value, "−", "-");
    if (value.ends_with(';')) value = std::string(trim(value.substr(0, value.size() - 1)));
    if (value.starts_with('[')) std::ranges::replace(value, ';', ',');
    if (lower(value) == "true" || lower(value) == "false") value = lower(value);
    if (value.empty() || value.starts_with('[') || parses(key + value)) return key + value;
    if (!value.starts_with("exec:") && holds_setting(value))
      throw kind_.error(number, "The line has two settings, or text that needs quotes");
    // The reader of the key makes a number of this if it wants one.
    return key + "'" + value + "'";
  }

  const TomlKind& kind_;
  std::vector<std::string> lines_;
  std::set<std::size_t> mended_;
  bool title_passed_ = false;
};

}  // namespace

toml::table parse_toml(std::string_view text, const TomlKind& kind) { return TomlMender(text, kind).parse(); }

}  // namespace ttt
