#include "controller/config/toml_text.hpp"

#include <algorithm>

#include "base/replace.hpp"
#include "base/text.hpp"

namespace ttt::controller {
namespace {

std::string tidy_value(std::string value) {
  if (!value.starts_with('"') && !value.starts_with('\'')) {
    for (const std::string_view fancy : {"“", "”", "„"}) replace_all(value, fancy, "\"");
    for (const std::string_view fancy : {"‘", "’"}) replace_all(value, fancy, "'");
  }
  if (value.starts_with('"') || value.starts_with('\'')) {
    const std::size_t after = value.find(value.front(), 1) + 1;
    if (after > 0 && value.compare(after, 1, ";") == 0) value.erase(after, 1);
    return value;
  }
  if (value.substr(0, value.find('#')).find_first_of("\"'{") != std::string::npos) return value;

  value = trim(std::string_view(value).substr(0, value.find('#')));
  replace_all(value, "−", "-");
  if (value.ends_with(';')) value.pop_back();
  if (value.starts_with('[')) {
    std::ranges::replace(value, ';', ',');
    return value;
  }
  std::string word = lower(value);
  if (word == "true" || word == "false") return word;
  const bool whole = !value.empty() && value.find_first_not_of("0123456789_") == std::string::npos;
  if (value.empty() || (whole && value.find('_') != std::string::npos)) return value;
  // The reader of the key makes a number of this if it wants one.
  return "\"" + value + "\"";
}

/// Such a line is a setting that lacks its `=`, which must not be skipped as a title.
bool starts_with_key(std::string_view line, std::span<const std::string> keys) {
  const std::string word = lower(line.substr(0, line.find_first_of(" \t:")));
  return std::ranges::find(keys, word) != keys.end();
}

}  // namespace

std::string tidy_toml(std::string_view text, std::span<const std::string> keys) {
  std::string result;
  bool first = true;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string_view line = trim(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));

    const std::size_t equals = line.find('=');
    const bool remark = line.empty() || line.starts_with('#') || line.starts_with(';') || line.starts_with("```");
    const bool title = first && equals == std::string_view::npos && !line.starts_with('[') &&
                       !starts_with_key(line, keys) && text.find('=') != std::string_view::npos;
    first = first && remark;
    if (remark || title) {
      result += "#";
    } else if (equals == std::string_view::npos || line.starts_with('[') || line.find('#') < equals) {
      result += line;
    } else {
      result +=
          std::string(trim(line.substr(0, equals))) + " = " + tidy_value(std::string(trim(line.substr(equals + 1))));
    }
    result += '\n';
  }
  return result;
}

}  // namespace ttt::controller
