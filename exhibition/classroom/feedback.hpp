#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/json_object.hpp"
#include "game/audit.hpp"
#include "game/catalogue.hpp"

namespace ttt::exhibition {

/// What the audit of one strategy found. It has an audit or a problem.
struct Feedback {
  std::string name;
  std::optional<game::Audit> audit;
  std::optional<Error> problem;
  /// The first lines that it printed or was warned of.
  std::vector<std::string> printed;

  /// Returns a few words, such as "12 mistakes; it can lose".
  [[nodiscard]] std::string verdict() const;
  [[nodiscard]] JsonObject json() const;
  /// Returns the status with which an audit of this strategy alone exits.
  [[nodiscard]] int exit_status() const;
};

/// Audits the strategy that make_strategy() makes of `named`. Whatever goes wrong is the feedback's problem.
[[nodiscard]] Feedback feedback_on(const std::string& named, const game::StrategyOptions& options, Seed seed);

/// Audits strategies on all cores, and tells `on_done` of each in their order. After a stop, it returns those that were
/// finished.
[[nodiscard]] std::vector<Feedback> feedback_on_each(const std::vector<std::string>& named,
                                                     const game::StrategyOptions& options, Seed seed,
                                                     const std::function<void(const Feedback&)>& on_done);

}  // namespace ttt::exhibition
