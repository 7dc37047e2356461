#include "exhibition/day_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "boards/kinds.hpp"
#include "game/printable.hpp"

namespace ttt::exhibition {
namespace {

using game::Outcome;
using game::printable;
using NamedCounts = std::vector<std::pair<std::string, int>>;

int total(const DayFigures::CountsByCode& counts) {
  int sum = 0;
  for (const auto& [code, count] : counts) sum += count;
  return sum;
}

NamedCounts fixed_columns(const DayFigures& day) {
  return {{"games", day.games()},
          {"robot", games_with(day.score.games, Outcome::kRobot)},
          {"visitor", games_with(day.score.games, Outcome::kVisitor)},
          {"draw", games_with(day.score.games, Outcome::kDraw)},
          {"two_people_x", games_with(day.two_people, Outcome::kVisitor)},
          {"two_people_o", games_with(day.two_people, Outcome::kRobot)},
          {"two_people_draw", games_with(day.two_people, Outcome::kDraw)},
          {"abandoned", day.abandoned},
          {"refusals", total(day.refusals)},
          {"faults", total(day.faults)}};
}

std::map<std::string, int> further_columns(const DayFigures& day) {
  std::map<std::string, int> columns;
  for (const auto& [level, results] : day.levels) {
    for (const Outcome outcome : {Outcome::kRobot, Outcome::kVisitor, Outcome::kDraw}) {
      columns[fmt::format("level:{}:{}", level, game::name(outcome))] = games_with(results, outcome);
    }
  }
  for (const auto& [code, count] : day.refusals) columns["refusal:" + code] = count;
  for (const auto& [code, count] : day.faults) columns["fault:" + code] = count;
  for (std::size_t hour = 0; hour < day.hours.size(); ++hour) {
    if (day.hours.at(hour) > 0) columns[fmt::format("hour:{:02}", hour)] = day.hours.at(hour);
  }
  return columns;
}

std::string results_in_words(const DayFigures::Results& results, const boards::ResultWords& words) {
  return fmt::format("{} {}, {} {}, {} {}", words.robot, games_with(results, Outcome::kRobot), words.visitor,
                     games_with(results, Outcome::kVisitor), words.draw, games_with(results, Outcome::kDraw));
}

std::string codes_in_words(const DayFigures::CountsByCode& counts) {
  std::vector<std::string> parts;
  for (const auto& [code, count] : counts) parts.push_back(fmt::format("{} {}", count, printable(code)));
  return list_in_words(parts);
}

}  // namespace

std::string days_as_csv(const std::vector<DayFigures>& days) {
  std::set<std::string> further;
  for (const DayFigures& day : days) {
    for (const auto& [name, count] : further_columns(day)) further.insert(name);
  }
  std::string text = "day";
  for (const auto& [name, count] : fixed_columns({})) text += "," + name;
  for (const std::string& name : further) text += "," + csv_text(printable(name, name.size()));
  for (const DayFigures& day : days) {
    text += "\n" + day.day();
    for (const auto& [name, count] : fixed_columns(day)) text += fmt::format(",{}", count);
    std::map<std::string, int> counts = further_columns(day);
    for (const std::string& name : further) text += fmt::format(",{}", counts[name]);
  }
  return text + "\n";
}

std::string day_in_words(const DayFigures& day, const boards::ResultWords& words) {
  std::string text =
      fmt::format("{}: {} {} ({}), {} abandoned", day.day(), day.games(), day.games() == 1 ? "game" : "games",
                  results_in_words(day.score.games, words), day.abandoned);
  for (const auto& [level, results] : day.levels) {
    text += fmt::format("\n  {} {}: {}", words.level, printable(level), results_in_words(results, words));
  }
  if (day.two_people != DayFigures::Results{}) {
    text += fmt::format("\n  Between two people: X {}, O {}, drawn {}", games_with(day.two_people, Outcome::kVisitor),
                        games_with(day.two_people, Outcome::kRobot), games_with(day.two_people, Outcome::kDraw));
  }
  if (!day.refusals.empty()) text += "\n  Refusals: " + codes_in_words(day.refusals);
  if (!day.faults.empty()) text += "\n  Faults: " + codes_in_words(day.faults);
  if (const auto* const busiest = std::ranges::max_element(day.hours); *busiest > 0) {
    text += fmt::format("\n  Busiest hour: from {:02}:00, with {}", busiest - day.hours.begin(), *busiest);
  }
  return text;
}

boards::ResultWords result_words_of(const std::vector<std::string>& exhibits) {
  const boards::TableKinds kinds;
  for (const std::string& kind : kinds.names()) {
    const auto belongs = [&](const std::string& exhibit) { return exhibit.starts_with(kind + "-"); };
    if (std::ranges::all_of(exhibits, belongs)) return kinds.find(kind)->result_words();
  }
  return {};
}

}  // namespace ttt::exhibition
