#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/strategy.hpp"
#include "game/tactics.hpp"

namespace ttt::game {

/// A picture of a board with the cells to play. A cell in none of the sets may hold anything.
struct Pattern {
  CellSet visitor;
  CellSet robot;
  CellSet empty;
  /// The cells that the pattern offers to play. They must be empty for the pattern to fit.
  CellSet play;

  /// Reads nine of `X`, `O`, `.`, `?` and `*`, typed as freely as a board. Returns nothing for any other text.
  [[nodiscard]] static std::optional<Pattern> parse(std::string_view typed);
  [[nodiscard]] std::string text() const;
};

/// One entry of a rule list: a named rule or a pattern.
class Rule {
 public:
  explicit Rule(const Tactic& tactic) : name_(tactic.name), tactic_(&tactic) {}
  /// With `symmetric`, the pattern also fits when it is turned or mirrored.
  explicit Rule(const Pattern& pattern, bool symmetric = true);

  /// The named rule's name or the pattern's text, until it is renamed.
  [[nodiscard]] const std::string& name() const { return name_; }
  void rename(std::string name) { name_ = std::move(name); }

  /// The cells that the rule offers O. The set is empty if the rule does not apply.
  [[nodiscard]] CellSet cells(const Board& board) const;

 private:
  std::string name_;
  const Tactic* tactic_ = nullptr;
  std::vector<Pattern> images_;
};

/// The rule `any` offers every empty cell. It ends each list, whether or not it is written.
extern const Tactic kAnyCell;

/// Which of the cells that a rule offers is taken.
enum class Ties { kRandom, kLowest };

struct RuleList {
  std::vector<Rule> rules;
  Ties ties = Ties::kRandom;
};

using Warn = std::function<void(std::string_view warning)>;

/// Reads the TOML form. Throws the bad input `bad_rule_list`, which names `file` and the line. Slips that are forgiven
/// go to `warn`, or else once to standard error.
[[nodiscard]] RuleList parse_rule_list(const std::string& file, std::string_view text, const Warn& warn = {});

/// Plays the first rule that offers a cell.
[[nodiscard]] std::unique_ptr<Strategy> make_rule_strategy(std::string name, RuleList list);

}  // namespace ttt::game
