#include <gtest/gtest.h>

#include <sstream>

#include "base/files.hpp"
#include "game/audit.hpp"
#include "game/catalogue.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

namespace ttt::game {
namespace {

/// Returns all that a pupil would read from an audit that fails: the printed lines, and the message.
std::string told_by(const std::function<std::unique_ptr<Strategy>(const StrategyOptions&)>& make) {
  std::string told;
  const auto strategy = make({std::chrono::milliseconds(300), [&](std::string_view line) { told += line; }});
  const Error error = test::error_from([&] { return audit(*strategy); });
  return told + error.what();
}

TEST(Slips, EachGetsAMessageThatTeaches) {
  std::istringstream lines(read_file(test::source_path("tests/strategy/slips.txt"), "list", kMebibyte) + "== ");
  std::string heading;
  std::string source;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("== ")) {
      source += line + "\n";
      continue;
    }
    if (!heading.empty()) {
      const std::string file = heading.substr(0, heading.find(' '));
      const std::string told = told_by([&](const StrategyOptions& options) {
        return make_strategy_from_text(*language_of(file), file, source, options);
      });
      EXPECT_CONTAINS(told, heading.substr(file.size() + 1));
    }
    heading = line.substr(3);
    source.clear();
  }
}

TEST(Slips, TheOutsideCasesGetTheirMessages) {
  const std::string folder = test::shared_path("cases/pupils/");
  SKIP_WITHOUT(folder);
  for (const auto& [named, phrases] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {folder + "zero-based-index.py", {"counts from 0"}},
           {folder + "list-board-assignment.py", {"is a string", "place("}},
           {folder + "keypad-game-with-input-loop.py", {"while loading", "cannot use input()"}},
           {folder + "prints-its-answer.py", {"`return` the cell"}},
           {folder + "course-minimax-deepcopy.py", {"correct but slow", "0.3 s", "--time-limit", "functools.cache"}},
           {"exec:python3 " + folder + "contest-bot-reads-to-eof.py", {"input stays open", "read one line"}}}) {
    const std::string& name = named;
    const std::string told = told_by([&](const StrategyOptions& options) { return make_strategy(name, options); });
    for (const std::string& phrase : phrases) EXPECT_CONTAINS(told, phrase);
  }
}

TEST(Slips, APieceInLowerCaseIsTakenForTheCapital) {
  for (const auto& [file, text] :
       {std::pair{"a.py", "def choose(b): return winning_cells(place(b, 2, 'o'), 'o')[0]"},
        {"a.lua", "function choose(b) return winning_cells(place(b, 2, 'o'), 'o')[1] end"}}) {
    Random random(1);
    const auto strategy = make_strategy_from_text(*language_of(file), file, text);
    EXPECT_EQ(ask(*strategy, Board::parse("O...X...."), random).cell.number, 3);
  }
}

}  // namespace
}  // namespace ttt::game
