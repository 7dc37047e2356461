#include "exhibition/day_figures.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <numeric>

namespace ttt::exhibition {
namespace {

using Results = DayFigures::Results;
using ResultKeys = std::array<std::pair<const char*, game::Outcome>, 3>;

constexpr ResultKeys kAgainstTheTable{
    {{"robot", game::Outcome::kRobot}, {"visitor", game::Outcome::kVisitor}, {"draw", game::Outcome::kDraw}}};
constexpr ResultKeys kBetweenPeople{
    {{"x", game::Outcome::kVisitor}, {"o", game::Outcome::kRobot}, {"draw", game::Outcome::kDraw}}};

/// A class may put any number of drafts on the robot, so the levels beyond this many share one name.
constexpr std::size_t kMostLevels = 100;
/// A count stops here, so that the sum of a day's counts cannot overflow.
constexpr int kLargestCount = 10'000'000;

Results results_from(const JsonValue& saved, const ResultKeys& keys) {
  Results results{};
  for (const auto& [key, outcome] : keys) {
    results.at(static_cast<std::size_t>(outcome)) = saved.whole(key, 0, kLargestCount);
  }
  return results;
}

JsonObject results_json(const Results& results, const ResultKeys& keys) {
  JsonObject object;
  for (const auto& [key, outcome] : keys) object.set(key, games_with(results, outcome));
  return object;
}

DayFigures::CountsByCode counts_from(const JsonValue& saved) {
  DayFigures::CountsByCode counts;
  for (const std::string& code : saved.keys()) counts[code] = saved.whole(code, 0, kLargestCount);
  return counts;
}

JsonObject counts_json(const DayFigures::CountsByCode& counts) {
  JsonObject object;
  for (const auto& [code, count] : counts) object.set(code, count);
  return object;
}

void add_to(int& sum, int more) { sum = std::min(sum + more, kLargestCount); }

template <std::size_t Size>
void add_to(std::array<int, Size>& sums, const std::array<int, Size>& more) {
  for (std::size_t index = 0; index < Size; ++index) add_to(sums.at(index), more.at(index));
}

template <typename Value>
void add_to(std::map<std::string, Value>& sums, const std::map<std::string, Value>& more) {
  for (const auto& [key, value] : more) add_to(sums[key], value);
}

/// A day names its file, so no other text may pass for one.
bool is_a_date(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00";
  return std::ranges::equal(text, kShape, [](char letter, char shape) {
    return shape == '0' ? letter >= '0' && letter <= '9' : letter == shape;
  });
}

}  // namespace

LocalTime LocalTime::of(std::chrono::system_clock::time_point moment) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(moment);
  std::tm local = {};
  ::localtime_r(&seconds, &local);
  return {fmt::format("{:%F}", local), local.tm_hour, fmt::format("{:%F %T}", local)};
}

DayFigures DayFigures::from(const JsonValue& saved) {
  DayFigures day{.score = {saved.text("day"), results_from(saved, kAgainstTheTable)}};
  if (!is_a_date(day.day())) throw saved["day"].wrong("a date such as 2026-03-01");
  if (!saved.has("hours")) return day;
  for (const std::string& level : saved["levels"].keys()) {
    day.levels[level] = results_from(saved["levels"][level], kAgainstTheTable);
  }
  day.two_people = results_from(saved["two_people"], kBetweenPeople);
  day.abandoned = saved.whole("abandoned", 0, kLargestCount);
  day.refusals = counts_from(saved["refusals"]);
  day.faults = counts_from(saved["faults"]);
  std::ranges::transform(saved["hours"].items(day.hours.size(), day.hours.size()), day.hours.begin(),
                         [](const JsonValue& games) { return static_cast<int>(games.whole(0, kLargestCount)); });
  return day;
}

JsonObject DayFigures::json() const {
  JsonObject by_level;
  for (const auto& [level, results] : levels) by_level.set(level, results_json(results, kAgainstTheTable));
  JsonObject object = score.json();
  object.set("games", games()).set("levels", by_level).set("two_people", two_people_json());
  object.set("abandoned", abandoned).set("refusals", counts_json(refusals)).set("faults", counts_json(faults));
  return object.set("hours", std::vector(hours.begin(), hours.end()));
}

JsonObject DayFigures::two_people_json() const { return results_json(two_people, kBetweenPeople); }

void DayFigures::count(game::Outcome outcome, std::string_view level, int hour) {
  const std::string name(level);
  Results& at_level = levels[levels.size() < kMostLevels || levels.contains(name) ? name : "(others)"];
  add_to(at_level.at(static_cast<std::size_t>(outcome)), 1);
  add_to(score.games.at(static_cast<std::size_t>(outcome)), 1);
  add_to(hours.at(static_cast<std::size_t>(hour)), 1);
}

void DayFigures::count_between_people(game::Outcome outcome, int hour) {
  add_to(two_people.at(static_cast<std::size_t>(outcome)), 1);
  add_to(hours.at(static_cast<std::size_t>(hour)), 1);
}

void DayFigures::add(const DayFigures& other) {
  add_to(score.games, other.score.games);
  add_to(levels, other.levels);
  add_to(two_people, other.two_people);
  add_to(abandoned, other.abandoned);
  add_to(refusals, other.refusals);
  add_to(faults, other.faults);
  add_to(hours, other.hours);
}

int DayFigures::games() const {
  return std::reduce(score.games.begin(), score.games.end()) + std::reduce(two_people.begin(), two_people.end());
}

}  // namespace ttt::exhibition
