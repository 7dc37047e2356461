#pragma once

#include <memory>
#include <string>
#include <vector>

#include "game/catalogue.hpp"

namespace ttt::exhibition {

/// The strategies that the page may pick from. A name from the page is only ever compared with the names in the folder,
/// so it can reach no other file and no command.
class StrategyFolder {
 public:
  /// `first` is the exhibitor's own --strategy, which may be anything. `folder` may be empty. Throws `bad_call` if it
  /// is no folder.
  StrategyFolder(std::string first, std::string folder, game::StrategyOptions options);

  struct Entry {
    std::string name;
    /// The text that game::make_strategy() is given.
    std::string source;
    bool built_in = false;
  };

  /// Returns the built-in strategies, the files that are in the folder now, and `first`.
  [[nodiscard]] std::vector<Entry> entries() const;
  /// Returns the entry with that name, or throws `unknown_strategy`.
  [[nodiscard]] Entry find(const std::string& name) const;
  [[nodiscard]] std::unique_ptr<game::Strategy> take(const std::string& name) const;

  /// Returns the name under which the exhibitor's own --strategy is listed.
  [[nodiscard]] const std::string& first() const { return first_.name; }
  [[nodiscard]] const game::StrategyOptions& options() const { return options_; }

 private:
  Entry first_;
  std::string folder_;
  game::StrategyOptions options_;
};

}  // namespace ttt::exhibition
