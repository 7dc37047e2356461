#pragma once

#include <array>
#include <chrono>
#include <map>
#include <string>
#include <string_view>

#include "exhibition/state_file.hpp"

namespace ttt::exhibition {

/// A moment as the clock on the wall shows it.
struct LocalTime {
  /// The date, as in 2026-03-01.
  std::string day;
  int hour = 0;
  /// The date and the time of day, as in 2026-03-01 09:30:00.
  std::string text;

  [[nodiscard]] static LocalTime of(std::chrono::system_clock::time_point moment);
};

/// What happened at a table on one day.
struct DayFigures {
  /// Numbers of games, indexed by game::Outcome.
  using Results = std::array<int, 3>;
  using CountsByCode = std::map<std::string, int>;

  /// The day, and the games against the table.
  Score score;
  /// The same games by level. A score that was saved by release 1.0.0 has none.
  std::map<std::string, Results> levels;
  Results two_people{};
  int abandoned = 0;
  CountsByCode refusals;
  CountsByCode faults;
  /// The games that were finished in each hour.
  std::array<int, 24> hours{};

  /// Reads what json() wrote, or a bare score. Throws `bad_field`.
  [[nodiscard]] static DayFigures from(const JsonValue& saved);
  [[nodiscard]] JsonObject json() const;
  /// Returns the fields `x`, `o` and `draw`.
  [[nodiscard]] JsonObject two_people_json() const;

  void count(game::Outcome outcome, std::string_view level, int hour);
  void count_between_people(game::Outcome outcome, int hour);
  /// Adds the figures of another table on the same day.
  void add(const DayFigures& other);

  [[nodiscard]] const std::string& day() const { return score.day; }
  /// Returns the number of finished games, with those between two people.
  [[nodiscard]] int games() const;
  [[nodiscard]] bool empty() const { return games() == 0 && abandoned == 0 && refusals.empty() && faults.empty(); }
};

[[nodiscard]] inline int games_with(const DayFigures::Results& results, game::Outcome outcome) {
  return results.at(static_cast<std::size_t>(outcome));
}

}  // namespace ttt::exhibition
