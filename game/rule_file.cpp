// The TOML form of a rule list.

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "base/toml_file.hpp"
#include "game/error_codes.hpp"
#include "game/printable.hpp"
#include "game/rule_list.hpp"

namespace ttt::game {
namespace {

constexpr std::int64_t kVersion = 1;
constexpr std::size_t kMostRules = 5000;
constexpr const char* kExample = R"(Write a list such as rules = ["win", "block", "X*?/???/???"].)";

/// "Set up", "set_up" and "center" are understood.
std::string rule_spelling(std::string_view typed) {
  std::string word = lower(trim(typed));
  std::ranges::replace_if(word, [](char letter) { return letter == ' ' || letter == '_'; }, '-');
  return word == "center" ? "centre" : word;
}

class Reader {
 public:
  Reader(std::string file, Warn warn) : file_(std::move(file)), warn_(std::move(warn)) {}

  [[nodiscard]] RuleList read(std::string_view text) const {
    const toml::table top = parse(text);
    if (const toml::node* version = top.get("version")) check_version(*version);
    check_keys(top, {"version", "ties", "rules"});

    RuleList list;
    if (const toml::node* ties = top.get("ties")) list.ties = read_ties(*ties);
    const toml::node* const rules = top.get("rules");
    if (rules == nullptr) throw problem(1, "there is no list of rules", kExample);
    if (!rules->is_array()) throw problem(*rules, "rules is not a list", kExample);
    if (rules->as_array()->size() > kMostRules) {
      throw problem(*rules, fmt::format("there are more than {} rules", kMostRules), "Shorten the list.");
    }
    for (const toml::node& entry : *rules->as_array()) list.rules.push_back(read_entry(entry));
    return list;
  }

 private:
  [[nodiscard]] Error problem(std::size_t line, std::string_view cause, const std::string& remedy) const {
    return bad_input(codes::kBadRuleList, fmt::format("In {}, line {}: {}.", file_, line, cause), remedy);
  }
  [[nodiscard]] Error problem(const toml::node& node, std::string_view cause, const std::string& remedy) const {
    return problem(node.source().begin.line, cause, remedy);
  }

  [[nodiscard]] toml::table parse(std::string_view text) const {
    const auto error = [this](std::size_t line, const std::string& cause) {
      return problem(line, printable(cause), "Put each rule in straight quotes, with a comma after it.");
    };
    const auto warn = [this](std::size_t line, const std::string& warning) {
      warn_(fmt::format("In {}, line {}: {}", file_, line, printable(warning)));
    };
    return parse_toml(text, {{"version", "ties", "rules"}, error, warn});
  }

  void check_version(const toml::node& version) const {
    const std::int64_t number = version.value_or(std::int64_t{0});
    if (number < 1)
      throw problem(version, "the version is not a whole number from 1", "Write version = 1, without quotes.");
    if (number > kVersion) {
      throw problem(version, fmt::format("version {} is newer than this program", number), "Update ttt.");
    }
  }

  void check_keys(const toml::table& table, const std::vector<std::string>& known) const {
    for (const auto& [key, value] : table) {
      if (std::ranges::find(known, key.str()) != known.end()) continue;
      throw problem(key.source().begin.line, fmt::format("there is no key {}", quote(key.str())),
                    fmt::format("Did you mean {}?", nearest(key.str(), known)));
    }
  }

  [[nodiscard]] const std::string& text_of(const toml::node& node, std::string_view what) const {
    if (!node.is_string()) throw problem(node, fmt::format("{} is not text", what), "Put it in quotes.");
    return node.as_string()->get();
  }

  [[nodiscard]] Ties read_ties(const toml::node& node) const {
    const std::string word = lower(trim(text_of(node, "ties")));
    if (word == "random") return Ties::kRandom;
    if (word == "lowest") return Ties::kLowest;
    throw problem(node, fmt::format("ties cannot be {}", quote(word)), R"(Write "random" or "lowest".)");
  }

  [[nodiscard]] Rule read_named(const toml::node& node) const {
    const std::string& typed = text_of(node, "the rule");
    const std::string word = rule_spelling(typed);
    if (word == kAnyCell.name) return Rule(kAnyCell);
    if (const Tactic* tactic = find_tactic(word)) return Rule(*tactic);
    std::vector<std::string> names{std::string(kAnyCell.name)};
    for (const Tactic& tactic : tactics()) names.emplace_back(tactic.name);
    throw problem(node, fmt::format("there is no rule {}", quote(typed)),
                  fmt::format("Did you mean {}? The rules are {}.", nearest(word, names), list_in_words(names)));
  }

  [[nodiscard]] Rule read_pattern(const toml::node& node, bool symmetric) const {
    const std::string& typed = text_of(node, "the pattern");
    const std::optional<Pattern> pattern = Pattern::parse(typed);
    if (pattern && !pattern->play.empty()) return Rule(*pattern, symmetric);
    throw problem(node, fmt::format("the pattern {} {}", quote(typed), pattern ? "has no *" : "is not nine cells"),
                  "Draw nine cells with X, O, . for empty, ? for anything and * for where to play, as in X*?/?O?/..X.");
  }

  [[nodiscard]] Rule read_table(const toml::table& table) const {
    check_keys(table, {"rule", "pattern", "name", "symmetries"});
    const toml::node* const named = table.get("rule");
    const toml::node* const pattern = table.get("pattern");
    const toml::node* const symmetries = table.get("symmetries");
    if ((named == nullptr) == (pattern == nullptr)) {
      throw problem(table, "an entry needs either a rule or a pattern", R"(Write { pattern = "X*?/???/???" }.)");
    }
    if (symmetries != nullptr && (named != nullptr || !symmetries->is_boolean())) {
      throw problem(*symmetries, "symmetries is true or false, and only for a pattern", "Correct it or leave it out.");
    }
    Rule rule = named != nullptr ? read_named(*named) : read_pattern(*pattern, table["symmetries"].value_or(true));
    if (const toml::node* name = table.get("name")) rule.rename(printable(text_of(*name, "the name")));
    return rule;
  }

  [[nodiscard]] Rule read_entry(const toml::node& entry) const {
    if (const toml::table* table = entry.as_table()) return read_table(*table);
    const bool drawn = text_of(entry, "the rule").find_first_of("*?/|.") != std::string::npos;
    return drawn ? read_pattern(entry, true) : read_named(entry);
  }

  std::string file_;
  Warn warn_;
};

}  // namespace

RuleList parse_rule_list(const std::string& file, std::string_view text, const Warn& warn) {
  return Reader(file, warn ? warn : log::warn_once).read(text);
}

}  // namespace ttt::game
