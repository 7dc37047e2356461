#include "game/catalogue.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "game/answer_table.hpp"
#include "game/error_codes.hpp"
#include "game/learn/genetic.hpp"
#include "game/learn/menace.hpp"
#include "game/perfect.hpp"
#include "game/rule_list.hpp"
#include "game/script/scripts.hpp"

namespace ttt::embedded {
extern const std::string_view kFlatRules;
extern const std::string_view kLuaStarter;
extern const std::string_view kPythonStarter;
extern const std::string_view kRulesStarter;
}  // namespace ttt::embedded

namespace ttt::game {
namespace {

constexpr std::array<BuiltIn, 7> kBuiltIns{{
    {"flat", "A list of nine rules that makes no mistake, and says which rule it used. The default."},
    {"perfect", "The solved game: the quickest win and the slowest loss."},
    {"random", "Any empty cell."},
    {"easy", "Wins when it can, but never blocks on purpose."},
    {"medium", "Wins and blocks, but does not see a fork coming."},
    {"menace", "Matchboxes of beads that learn from each game at the robot, and from `ttt train menace`."},
    {"genetic", "A rule list bred by evolution. `ttt train genetic` breeds another."},
}};

std::unique_ptr<Strategy> from_rules(const std::string& name, std::string_view text) {
  return make_rule_strategy(name, parse_rule_list(name, text));
}

/// Plays the list that was last trained, or else one bred on the spot from a fixed seed.
std::unique_ptr<Strategy> make_genetic() {
  const std::string path = default_genetic_path();
  if (::access(path.c_str(), F_OK) == 0) {
    return make_rule_strategy("genetic", parse_rule_list(path, read_text_file(path, "strategy", kLongestStrategy)));
  }
  static const std::string bred = evolve({}).toml;
  return from_rules("genetic", bred);
}

/// Returns null if no built-in strategy has that name.
std::unique_ptr<Strategy> make_built_in(const std::string& name) {
  if (name == "flat") return from_rules(name, embedded::kFlatRules);
  if (name == "perfect") return make_perfect();
  if (name == "random") return from_rules(name, "rules = []");
  if (name == "easy") return from_rules(name, "rules = ['win']");
  if (name == "medium") return from_rules(name, "rules = ['win', 'block']");
  if (name == "menace") return make_menace(default_menace_path());
  if (name == "genetic") return make_genetic();
  return nullptr;
}

Error unknown_strategy(const std::string& named) {
  std::vector<std::string> names;
  names.reserve(kBuiltIns.size());
  for (const BuiltIn& built_in : kBuiltIns) names.emplace_back(built_in.name);
  if (const std::size_t dot = named.rfind('.'); dot != std::string::npos && language_of(named.substr(0, dot))) {
    return bad_input(
        codes::kUnknownStrategy,
        fmt::format("The name {} ends in {}, which no strategy's does.", quote(named), quote(named.substr(dot))),
        fmt::format("If the file is plain text, rename it {}.", quote(named.substr(0, dot))));
  }
  const bool file_like = named.find_first_of("./") != std::string::npos;
  return bad_input(codes::kUnknownStrategy, fmt::format("There is no strategy {}.", quote(named)),
                   fmt::format("{}Name a .toml, .lua or .py file, exec:COMMAND, or one of {}.",
                               file_like ? "" : fmt::format("Did you mean {}? ", nearest(named, names)),
                               list_in_words(names, "or")));
}

/// What follows `prefix`, if `named` begins with it.
std::optional<std::string> after_prefix(const std::string& named, std::string_view prefix) {
  if (!lower(named).starts_with(prefix)) return std::nullopt;
  const std::string_view rest = trim(std::string_view(named).substr(prefix.size()));
  if (!rest.empty()) return std::string(rest);
  throw bad_input(codes::kUnknownStrategy, fmt::format("Nothing follows {}.", quote(prefix)),
                  "Write exec:COMMAND or menace:FILE, in quotes if it has spaces.");
}

}  // namespace

std::unique_ptr<Strategy> make_strategy(const std::string& named, const StrategyOptions& options) {
  if (const auto command = after_prefix(named, "exec:")) return make_command_strategy(*command, options);
  if (const auto file = after_prefix(named, "menace:")) return make_menace(*file);
  if (const std::optional<Language> language = language_of(named)) {
    return make_strategy_from_text(*language, named, read_file(named, "strategy", kLongestStrategy), options);
  }
  if (lower(named).ends_with(".json")) {
    return std::make_unique<AnswerTable>(named, read_file(named, "table of answers", kLongestAnswerTable));
  }
  if (auto built_in = make_built_in(lower(trim(named)))) return built_in;
  throw unknown_strategy(named);
}

std::optional<Language> language_of(std::string_view file) {
  const std::string name = lower(file);
  if (name.ends_with(".toml")) return Language::kRules;
  if (name.ends_with(".lua")) return Language::kLua;
  if (name.ends_with(".py")) return Language::kPython;
  return std::nullopt;
}

std::unique_ptr<Strategy> make_strategy_from_text(Language language, const std::string& name, std::string_view text,
                                                  const StrategyOptions& options) {
  if (text.size() > kLongestStrategy) {
    throw bad_input(
        codes::kFileTooLarge,
        fmt::format("The strategy {} is larger than the limit of {} KiB.", name, kLongestStrategy / kKibibyte),
        "Shorten it.");
  }
  const std::string source = decode_text(text);
  if (language == Language::kRules) return make_rule_strategy(name, parse_rule_list(name, source, options.on_warning));
  return language == Language::kLua ? make_lua_strategy(name, source, options)
                                    : make_python_strategy(name, source, options);
}

std::string_view starter_text(Language language) {
  if (language == Language::kRules) return embedded::kRulesStarter;
  return language == Language::kLua ? embedded::kLuaStarter : embedded::kPythonStarter;
}

std::span<const BuiltIn> built_ins() { return kBuiltIns; }

}  // namespace ttt::game
