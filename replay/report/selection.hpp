#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "replay/report/played.hpp"

namespace ttt::replay {

/// Picks turns by the time at which they began, and by how they ended.
class Selection {
 public:
  /// `at` is a date, a time or both, or a range of two of those. `only` lists statuses, codes or "differs", with
  /// commas between them. Throws `bad_call`.
  Selection(const std::optional<std::string>& at, const std::optional<std::string>& only);

  [[nodiscard]] bool narrows() const { return from_ || !only_.empty(); }
  [[nodiscard]] bool wants_differences() const { return only_.contains("differs"); }
  /// `at` is a time as a log has it. It is empty for a row, which no time selects.
  [[nodiscard]] bool wants_time(const std::string& at);
  /// A word may fit the turn as it was recorded or as it is judged now.
  [[nodiscard]] bool wants(const Played& played);
  [[nodiscard]] bool wants_game(bool differs) const { return only_.empty() || (differs && only_.contains("differs")); }

  /// Returns a few sentences about what there was to choose from, for when nothing was selected.
  [[nodiscard]] std::string why_nothing() const;

 private:
  /// Either part may be empty. The time has the form "14:32" or "14:32:07".
  struct Moment {
    std::string date;
    std::string time;
  };

  [[nodiscard]] static Moment parse_moment(const std::string& text);
  /// Compares only those parts of `at` that the moment has.
  [[nodiscard]] static std::strong_ordering compare(const std::string& at, const Moment& moment);

  std::optional<Moment> from_;
  Moment to_;
  std::set<std::string> only_;
  std::string latest_before_;
  std::string earliest_after_;
  std::set<std::string> endings_met_;
};

}  // namespace ttt::replay
