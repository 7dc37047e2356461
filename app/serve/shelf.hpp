#pragma once

#include <memory>
#include <string>
#include <vector>

#include "game/catalogue.hpp"

namespace ttt::app::serve {

/// The strategies that the page may pick from. A name from the page is only ever compared with the names on the shelf,
/// so it can reach no other file and no command.
class Shelf {
 public:
  /// `first` is the exhibitor's own --strategy, which may be anything. `folder` may be empty. Throws `bad_call` if it
  /// is no folder.
  Shelf(std::string first, std::string folder, game::StrategyOptions options);

  struct Entry {
    std::string name;
    /// What game::make_strategy() is given.
    std::string source;
    bool built_in = false;
  };

  /// The built-in ones, the files that are in the folder now, and `first`.
  [[nodiscard]] std::vector<Entry> entries() const;
  /// Throws `unknown_strategy`.
  [[nodiscard]] Entry find(const std::string& name) const;
  [[nodiscard]] std::unique_ptr<game::Strategy> take(const std::string& name) const;

  /// The name under which `first` is on the shelf.
  [[nodiscard]] const std::string& first() const { return first_.name; }
  [[nodiscard]] const game::StrategyOptions& options() const { return options_; }

 private:
  Entry first_;
  std::string folder_;
  game::StrategyOptions options_;
};

}  // namespace ttt::app::serve
