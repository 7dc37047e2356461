#pragma once

#include <memory>
#include <optional>
#include <string>

#include "exhibition/classroom/draft.hpp"
#include "exhibition/strategy_folder.hpp"

namespace ttt::exhibition {

/// A strategy for the table to play: one from the folder, or a draft from the Workshop.
struct PickedStrategy {
  /// Picks the draft in `fields` if they hold one, or else the strategy in the folder that the field `key` names.
  [[nodiscard]] static PickedStrategy from(const JsonValue& fields, const std::string& key,
                                           const StrategyFolder& strategies);

  /// Lets a copy of the strategy play against every reply, openings first, for about a second. Throws its first fault.
  void try_out(const StrategyFolder& strategies) const;

  std::string name;
  std::optional<Draft> draft;
  std::unique_ptr<game::Strategy> strategy;
};

}  // namespace ttt::exhibition
