#include <gtest/gtest.h>

#include <iostream>
#include <map>
#include <sstream>

#include "base/log.hpp"
#include "tests/serve/stand.hpp"
#include "tests/support/process.hpp"

namespace ttt::exhibition {
namespace {

using game::Board;
using game::Piece;

/// Counts of a day, under the names of the columns of `ttt stats --csv`.
using Counts = std::map<std::string, int>;

/// These stay until somebody mends them.
constexpr std::array kLastingFaults{"belt-jam",    "stuck-switch", "unplugged-switch", "unplugged-sensor",
                                    "failed-grip", "flat-battery", "link-drop"};
constexpr std::array kPassingFaults{"missed-peg", "extra-peg", "start-anywhere", "restart", "push", "belt-skid"};

/// Visitors and an operator, who count what they see on the true table and what each Run does.
class Museum {
 public:
  explicit Museum(Seed seed) : random_(seed) {}

  void spend_day(int day) {
    today_ = &days.emplace_back();
    stand.set_clock(day, 9);
    if (day % 3 != 2) stand.restart();  // On some nights the program is left running.
    stand.instruct("check");
    ASSERT_EQ(stand.state()["check"].text("status"), "passed");
    for (int hour = 10; hour < 18; ++hour) {
      for (int visitors = 1 + random_.below(8); visitors > 0; --visitors) {
        stand.set_clock(day, hour, 59 - 5 * visitors);
        if (random_.chance(0.03)) break_down_at_rest();
        visit(hour);
      }
    }
  }

  Stand stand;
  std::vector<Counts> days;
  Counts totals;

 private:
  void count(const std::string& column) {
    ++(*today_)[column];
    ++totals[column];
  }

  void visit(int hour) {
    if (random_.chance(0.2)) {
      level_ = random_.pick(std::array{"easy", "medium", "flat"});
      stand.instruct("strategy", JsonObject().set("name", level_));
    }
    if (stand.table() != Board() && !game::outcome(stand.table())) count("abandoned");
    stand.instruct("clear");
    if (random_.chance(0.25)) get_answer();
    while (!game::outcome(stand.table())) {
      if (stand.table() != Board() && random_.chance(0.06)) return;
      const int cell = free_cell();
      stand.place(cell);
      if (game::outcome(stand.table())) break;
      if (random_.chance(0.05)) cheat();
      get_answer();
    }
    const std::string outcome(game::name(*game::outcome(stand.table())));
    random_.chance(0.3) ? stand.instruct("clear") : static_cast<void>(run());
    for (const std::string& column :
         {std::string("games"), outcome, "level:" + level_ + ":" + outcome, "hour:" + std::to_string(hour)}) {
      count(column);
    }
  }

  int free_cell() {
    const game::CellSet free = stand.table().cells(Piece::kEmpty);
    return free.nth(random_.below(free.size())).number;
  }

  void cheat() {
    const int cell = free_cell();
    stand.place(cell);
    EXPECT_EQ(run(), "two_pieces");
    stand.place(cell, ".");
  }

  /// Presses Run until the robot has put its piece down, whatever goes wrong on the way.
  void get_answer() {
    constexpr int kLongestTurnMs = 12'000;
    const Board before = stand.table();
    const int mishap = random_.below(100);
    if (mishap < 4) {
      break_down(random_.pick(kLastingFaults), true);
    } else if (mishap < 7) {
      break_down(random_.pick(kPassingFaults), false);
    } else if (mishap < 10) {
      stand.run_and_stop_after(random_.below(kLongestTurnMs));
      ++totals["stops"];
    } else if (mishap < 12) {
      stand.run_and_cut_power_after(random_.below(kLongestTurnMs));
      ++totals["power cuts"];
    }
    if (stand.table() == before) {
      EXPECT_EQ(run(), "");
    }
    ASSERT_EQ(stand.table().cells(Piece::kRobot).size(), before.cells(Piece::kRobot).size() + 1);
    if (mishap < 12) run();  // After a mishap the visitor makes sure that the robot has finished.
  }

  void break_down(const std::string& name, bool lasting) {
    SCOPED_TRACE(name);
    const Board before = stand.table();
    EXPECT_TRUE(stand.healthy());
    stand.touch([&](sim::SimulatedRobot& /*robot*/, sim::FaultInjector& faults) {
      faults.arm(sim::find_fault(name), {.ms = 3000, .carried_mm = 40});
    });
    bool faulted = false;
    for (int presses = lasting ? 1 + random_.below(3) : 1, press = 0; press < presses; ++press) {
      if (stand.table() != before) break;
      press == 0 ? meet_fault() : static_cast<void>(run());
      faulted = faulted || stand.state()["last"]["status"].is("fault");
      stand.watch_link_for(2);
    }
    if (faulted || !stand.state()["link"].flag("up")) count("faults");
    if (!stand.healthy()) ++totals[lasting ? "alarms for lasting faults" : "alarms for passing faults"];
    attend();
  }

  /// Nothing can foretell the Run in which a fault first strikes, so health is judged after it, by the true table.
  void meet_fault() {
    const Board before = stand.table();
    const std::string code = press_run();
    bool flat = false;
    stand.touch([&](sim::SimulatedRobot& robot, auto& /*faults*/) { flat = robot.plant().battery_volts() < 7; });
    const bool all_well = code.empty() && stand.table() != before && !flat;
    EXPECT_EQ(stand.healthy(), all_well) << code;
    ++totals[all_well ? "first strikes coped with" : "first strikes judged in trouble"];
  }

  void break_down_at_rest() {
    const bool battery = random_.chance(0.5);
    stand.touch([&](sim::SimulatedRobot& robot, sim::FaultInjector& /*faults*/) {
      battery ? robot.plant().set_battery(6) : robot.set_link_cut(true);
    });
    stand.watch_link_for(battery ? 62 : 1);
    count("faults");
    ++totals["faults at rest"];
    EXPECT_EQ(run(), battery ? "battery_flat" : "link_lost");
    attend();
  }

  /// The operator mends the robot behind the program's back, and then does what the Operator view says.
  void attend() {
    stand.touch([](sim::SimulatedRobot& /*robot*/, sim::FaultInjector& faults) { faults.clear(); });
    stand.watch_link_for(2);
    if (!stand.healthy()) stand.instruct("home");
    if (!stand.healthy()) stand.instruct("check");
  }

  std::string press_run() {
    std::string code = stand.run();
    if (stand.state()["last"]["status"].is("refused")) {
      count("refusals");
      count("refusal:" + code);
    }
    return code;
  }

  /// Presses Run, and holds what health said before to what the Run did.
  std::string run() {
    const bool healthy = stand.healthy();
    std::string code = press_run();
    EXPECT_EQ(healthy, code.empty() || code == "two_pieces" || code == "visitors_turn") << code;
    ++totals[healthy ? "Runs judged healthy" : "Runs judged in trouble"];
    return code;
  }

  Random random_;
  Counts* today_ = nullptr;
  std::string level_ = "flat";
};

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

/// --gtest_random_seed draws another week.
TEST(Week, StatsEqualTheTablesOwnCountAndHealthForetellsEachRun) {
  log::set_level(log::Level::kError);
  Museum museum(1 + static_cast<Seed>(GTEST_FLAG_GET(random_seed)));
  for (int day = 0; day < 7; ++day) {
    museum.spend_day(day);
    ASSERT_FALSE(HasFailure()) << "day " << day;
  }

  const std::vector<std::string> rows =
      split(test::run_ttt({"stats", "--csv", "--state", museum.stand.folder.path()}).out, '\n');
  std::vector<test::JsonLine> objects =
      test::run_ttt({"stats", "--json", "--state", museum.stand.folder.path()}).objects();
  ASSERT_EQ(rows.size(), 8);
  ASSERT_EQ(objects.size(), 7);
  const std::vector<std::string> columns = split(rows[0], ',');
  for (std::size_t day = 0; day < 7; ++day) {
    const std::vector<std::string> fields = split(rows[day + 1], ',');
    EXPECT_EQ(fields[0], "2026-03-0" + std::to_string(day + 2));
    Counts reported;
    int faults_by_code = 0;
    for (std::size_t column = 1; column < columns.size(); ++column) {
      const int count = std::stoi(fields.at(column));
      if (count > 0) (columns[column].starts_with("fault:") ? faults_by_code : reported[columns[column]]) += count;
    }
    EXPECT_EQ(reported, museum.days[day]) << fields[0];
    EXPECT_EQ(faults_by_code, museum.days[day]["faults"]);
    for (const char* side : {"robot", "visitor", "draw"}) {
      EXPECT_EQ(objects[day][side], std::to_string(museum.days[day][side]));
    }
  }
  for (const auto& [name, count] : museum.totals) {
    if (name.find(':') == std::string::npos) std::cout << name << ": " << count << "\n";
  }
  for (const char* name : {"visitor", "abandoned", "faults", "power cuts", "Runs judged in trouble",
                           "first strikes coped with", "first strikes judged in trouble"}) {
    EXPECT_GT(museum.totals[name], 5) << name;
  }
}

}  // namespace
}  // namespace ttt::exhibition
