#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/log.hpp"
#include "base/settings_file.hpp"
#include "base/text.hpp"
#include "base/toml_file.hpp"

namespace ttt {
namespace {

constexpr std::size_t kLongestSettingLine = 2000;

class SettingsReader {
 public:
  SettingsReader(const std::string& origin, const SettingsFormat& format, std::vector<Setting> settings)
      : format_(format),
        settings_(std::move(settings)),
        version_key_(format.root + "version"),
        found_{format.code, origin, {}} {}

  SettingLines read(std::string_view text) {
    const toml::table table = parse(text);
    check_version(table, "");
    if (!format_.first_key.empty()) read_first_key(table);
    read_table(table, "");
    return found_;
  }

 private:
  [[nodiscard]] Error error(std::size_t line, const std::string& cause, const std::string& remedy) const {
    return found_.error(line, cause, remedy);
  }
  static std::size_t line_of(const toml::node& node) { return node.source().begin.line; }

  /// A line gets one warning, however much of it is forgiven.
  void warn(std::size_t line, const std::string& warning) const {
    if (warned_.insert(line).second) log::warn_once(fmt::format("{}:{}: {}", found_.origin, line, warning));
  }
  void warn_read_as(const toml::node& node, std::string_view typed, std::string_view meant) const {
    warn(line_of(node), fmt::format("{} is read as {}.", quote(typed), meant));
  }

  [[nodiscard]] toml::table parse(std::string_view whole) {
    for (std::string_view text = whole; !text.empty();) {
      const std::string_view line = typed_lines_.emplace_back(text.substr(0, text.find('\n')));
      if (trim(line.substr(0, line.find('#'))).size() > kLongestSettingLine && !trim(line).starts_with(';')) {
        throw error(typed_lines_.size(), fmt::format("The line is longer than {} bytes.", kLongestSettingLine),
                    fmt::format("Check that it is a {}.", format_.noun));
      }
      text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    TomlKind kind{.keys = {version_key_}};
    for (const Setting& setting : settings_) kind.keys.push_back(setting.name);
    kind.error = [this](std::size_t line, const std::string& cause) {
      return error(line, cause + ".",
                   fmt::format("Write each setting once, as key = value on a line of its own; {}.", format_.example));
    };
    kind.warn = [this](std::size_t line, const std::string& warning) { warn(line, warning); };
    return parse_toml(whole, kind);
  }

  /// Returns a number or a date as it was typed, such as the 0 of `source = 0`.
  [[nodiscard]] std::string typed_value(const toml::node& node, const Setting& setting) const {
    std::string_view value = typed_lines_.at(line_of(node) - 1);
    value = trim(value.substr(0, value.find_first_of("#;")));
    value = trim(value.substr(value.find('=') + 1));
    if (!node.is_value() || node.is_boolean() || value.starts_with('{')) {
      throw error(line_of(node), setting.name + " is not text.", "Put its value in quotes.");
    }
    warn(line_of(node), fmt::format("{} is read as the text {}. Put it in quotes.", setting.name, quote(value)));
    return std::string(value);
  }

  /// The version is checked first, since a newer file may have keys that this program does not know.
  void check_version(const toml::table& table, const std::string& prefix) const {
    for (const auto& [key, node] : table) {
      const std::string name = prefix + lower(key.str());
      if (node.is_table() && name + "." == format_.root) check_version(*node.as_table(), format_.root);
      if (name != version_key_) continue;
      const double version = number(node, {name, {}, "", 1, 1e9}, true);
      if (version <= format_.version) continue;
      throw error(
          line_of(node),
          fmt::format("This {} has version {}, and this ttt knows up to {}.", format_.noun, version, format_.version),
          "Install a newer ttt.");
    }
  }

  void read_first_key(const toml::table& table) {
    const Setting& first = *std::ranges::find(settings_, format_.first_key, &Setting::name);
    for (const auto& [key, node] : table) {
      if (lower(key.str()) != first.name) continue;
      if (lower(key.str()) != key.str()) warn_read_as(node, key.str(), first.name);
      assign(std::get<std::string*>(first.target), node, first);
    }
    settings_ = format_.settings_after_first();
  }

  void read_table(const toml::table& table, const std::string& prefix) {
    for (const auto& [key, node] : table) {
      const std::string typed = prefix + lower(key.str());
      const std::string name = format_.current_name ? format_.current_name(typed) : typed;
      const auto setting = std::ranges::find(settings_, name, &Setting::name);
      if (lower(key.str()) != key.str()) warn_read_as(node, key.str(), lower(key.str()));
      if (name == version_key_) continue;
      if (node.is_table() && (prefix.empty() || (prefix == format_.root && setting == settings_.end()))) {
        const auto within = [&](const Setting& known) { return known.name.starts_with(name + "."); };
        if (node.as_table()->empty() && std::ranges::none_of(settings_, within)) {
          warn(line_of(node), fmt::format("There is no section {}, so it is passed over.", quote(name)));
        }
        read_table(*node.as_table(), name + ".");
      } else if (setting == settings_.end()) {
        throw error(line_of(node), fmt::format("There is no key {}.", quote(name)), suggest(name));
      } else if (!found_.lines.emplace(name, line_of(node)).second) {
        throw error(line_of(node), fmt::format("{} is set twice.", name), "Keep one.");
      } else {
        std::visit([&](auto target) { assign(target, node, *setting); }, setting->target);
      }
    }
  }

  [[nodiscard]] std::string suggest(const std::string& name) const {
    if (const auto remedy = format_.explain_stray ? format_.explain_stray(name) : std::nullopt) return *remedy;
    const auto own_part = [](const std::string& whole) { return whole.substr(whole.rfind('.') + 1); };
    std::vector<std::string> all;
    std::vector<std::string> elsewhere;
    for (const Setting& setting : settings_) {
      all.push_back(setting.name);
      if (own_part(setting.name) == own_part(name)) elsewhere.push_back(setting.name);
    }
    if (own_part(name) == "version") elsewhere.push_back(version_key_);
    const std::string meant = nearest(name, elsewhere.empty() ? all : elsewhere);
    const bool at_top = meant.find('.') == std::string::npos && name.find('.') != std::string::npos;
    return fmt::format("Did you mean {}{}?", meant, at_top ? ", which goes above the first [section]" : "");
  }

  [[nodiscard]] double number(const toml::node& node, const Setting& setting, bool whole) const {
    std::optional<double> value = node.is_number() ? node.value<double>() : std::nullopt;
    if (const auto* text = node.as_string()) {
      value = parse_number(text->get());
      // "1,200" is 1.2 to some people and 1200 to others.
      const std::size_t comma = text->get().find(',');
      if (value && std::abs(*value) >= 1 && comma != std::string::npos && text->get().size() == comma + 4) {
        throw error(line_of(node), fmt::format("{} could mean two numbers.", quote(text->get())),
                    fmt::format("Write {} without a comma.", setting.name));
      }
    }
    if (value && !std::isfinite(*value)) value.reset();
    if (value && *value >= setting.least && *value <= setting.most && (!whole || *value == std::floor(*value))) {
      if (node.is_string()) warn_read_as(node, node.as_string()->get(), fmt::format("the number {}", *value));
      return *value;
    }
    throw error(line_of(node),
                value ? fmt::format("{} cannot be {}.", setting.name, *value) : setting.name + " is not a number.",
                fmt::format("Give a {}number from {} to {}.", whole ? "whole " : "", setting.least, setting.most));
  }

  [[nodiscard]] std::vector<int> numbers(const toml::node& node, const Setting& setting, std::size_t count) const {
    if (!node.is_array() || node.as_array()->size() != count) {
      throw error(line_of(node), fmt::format("{} is not a list of {} numbers.", setting.name, count),
                  fmt::format("Write it like {}.", count == 2 ? "[1, 3]" : "[3, 5, 7]"));
    }
    std::vector<int> values;
    for (const toml::node& item : *node.as_array()) values.push_back(static_cast<int>(number(item, setting, true)));
    return values;
  }

  void assign(int* target, const toml::node& node, const Setting& setting) const {
    *target = static_cast<int>(number(node, setting, true));
  }
  void assign(double* target, const toml::node& node, const Setting& setting) const {
    *target = number(node, setting, false);
  }
  void assign(PairTarget target, const toml::node& node, const Setting& setting) const {
    const std::vector<int> values = numbers(node, setting, 2);
    *target.x = values[0];
    *target.y = values[1];
  }
  void assign(std::array<int, 3>* target, const toml::node& node, const Setting& setting) const {
    std::ranges::copy(numbers(node, setting, target->size()), target->begin());
  }

  void assign(ListTarget target, const toml::node& node, const Setting& setting) const {
    const std::size_t count = node.is_array() ? node.as_array()->size() : 0;
    if (!node.is_array() || ((count > 0 || !target.may_be_empty) && count < target.fewest) || count > target.most) {
      const std::string many = target.fewest == target.most ? "" : fmt::format("{} to ", target.fewest);
      throw error(line_of(node), fmt::format("{} is not a list of {}{} numbers.", setting.name, many, target.most),
                  fmt::format("Write it like {}.", target.most == 2 ? "[48, 112.5]" : "[48, 112.5, 176]"));
    }
    target.items->clear();
    for (const toml::node& item : *node.as_array()) target.items->push_back(number(item, setting, false));
  }

  void assign(bool* target, const toml::node& node, const Setting& setting) const {
    const std::string word = lower(node.value_or(std::string()));
    if (!node.is_boolean() && word != "true" && word != "false" && word != "yes" && word != "no") {
      throw error(line_of(node), setting.name + " is neither true nor false.", "Write one of those.");
    }
    *target = node.value_or(word == "true" || word == "yes");
    if (node.is_string()) warn_read_as(node, node.as_string()->get(), *target ? "true" : "false");
  }

  void assign(std::string* text, const toml::node& node, const Setting& setting) const {
    std::string& target = *text;
    const std::string typed = node.is_string() ? node.as_string()->get() : typed_value(node, setting);
    target = setting.words.empty() ? typed : lower(trim(typed));
    if (setting.words.empty() || std::ranges::find(setting.words, target) != setting.words.end()) {
      if (target != typed) warn_read_as(node, typed, quote(target));
      return;
    }
    throw error(line_of(node), fmt::format("{} cannot be {}.", setting.name, quote(target)),
                fmt::format("Use {}.", list_in_words(setting.words, "or")));
  }

  const SettingsFormat& format_;
  std::vector<Setting> settings_;
  std::string version_key_;
  SettingLines found_;
  std::vector<std::string_view> typed_lines_;
  mutable std::set<std::size_t> warned_;
};

}  // namespace

Error SettingLines::error(std::size_t line, const std::string& cause, const std::string& remedy) const {
  return bad_input(code, fmt::format("{}:{}: {}", origin, line, cause), remedy);
}

Error SettingLines::blame(const std::vector<std::string>& names, const std::string& cause,
                          const std::string& remedy) const {
  const auto given = std::ranges::find_if(names, [&](const std::string& name) { return lines.contains(name); });
  return error(given == names.end() ? 1 : lines.at(*given), cause, remedy);
}

SettingLines read_settings(std::string_view text, const std::string& origin, const SettingsFormat& format,
                           const std::vector<Setting>& settings) {
  return SettingsReader(origin, format, settings).read(text);
}

std::optional<std::size_t> find_table(std::string_view text, const std::string& name) {
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view typed = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(typed.size() + 1, text.size()));
    std::string line = lower(trim(typed));
    std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\t' || letter == '"' || letter == '\''; });
    const bool heading = line.starts_with("[" + name + "]") || line.starts_with("[" + name + ".");
    const bool dotted = line.starts_with(name + ".") && line.find('=') != std::string::npos;
    if (heading || dotted || line.starts_with(name + "={")) return number;
  }
  return std::nullopt;
}

}  // namespace ttt
