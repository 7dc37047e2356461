#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "game/audit.hpp"
#include "game/catalogue.hpp"
#include "game/learn/genetic.hpp"
#include "game/learn/menace.hpp"
#include "game/symmetry.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

namespace ttt::game {
namespace {

using Counts = std::map<Outcome, int>;
Counts x_o_draw(int x, int o, int draw) {
  return {{Outcome::kVisitor, x}, {Outcome::kRobot, o}, {Outcome::kDraw, draw}};
}

std::unique_ptr<Strategy> rules(const std::string& text) {
  return make_strategy_from_text(Language::kRules, "mine.toml", text);
}

std::string answer(Strategy& strategy, const char* board) {
  Random random(1);
  const Choice choice = ask(strategy, Board::parse(board), random);
  return std::to_string(choice.cell.number) + " " + choice.rule;
}

/// Walks through every game that X begins.
struct Tree {
  std::map<std::size_t, Board> positions;
  Counts games;
  std::map<Outcome, double> chances;

  void walk(const Board& board, Piece mover, double chance) {
    positions.try_emplace(index_of(board), board);
    if (const auto result = outcome(board)) {
      ++games[*result];
      chances[*result] += chance;
      return;
    }
    const CellSet empty = board.cells(Piece::kEmpty);
    for (const Cell cell : empty) walk(board.with(cell, mover), opponent(mover), chance / empty.size());
  }
};

TEST(GameFacts, PositionsGamesAndChances) {
  Tree tree;
  tree.walk(Board(), Piece::kVisitor, 1);
  std::set<std::size_t> classes;
  Counts finished;
  for (const auto& [index, board] : tree.positions) {
    classes.insert(index_of(standard(board)));
    if (outcome(board)) ++finished[*outcome(board)];
  }
  EXPECT_EQ(tree.positions.size(), 5478U);
  EXPECT_EQ(classes.size(), 765U);
  EXPECT_EQ(finished, x_o_draw(626, 316, 16));
  EXPECT_EQ(tree.games, x_o_draw(131184, 77904, 46080));
  EXPECT_NEAR(tree.chances[Outcome::kVisitor], 737.0 / 1260, 1e-9);
  EXPECT_NEAR(tree.chances[Outcome::kRobot], 121.0 / 420, 1e-9);
  EXPECT_NEAR(tree.chances[Outcome::kDraw], 8.0 / 63, 1e-9);
}

/// The result of a game in which O moves next and `strategy` plays both sides, and the cells left empty.
std::pair<Outcome, int> play_out(Strategy& strategy, Board board, Random& random) {
  for (Piece side = Piece::kRobot; !outcome(board); side = opponent(side)) {
    board = board.with(ask(strategy, side == Piece::kRobot ? board : board.swapped(), random).cell, side);
  }
  return {*outcome(board), board.cells(Piece::kEmpty).size()};
}

TEST(GameFacts, RandomPlayHasTheKnownRates) {
  constexpr int kGames = 40000;
  const auto strategy = make_strategy("random");
  Random random(1);
  std::map<Outcome, double> rates;
  for (int game = 0; game < kGames; ++game) rates[play_out(*strategy, Board(), random).first] += 1.0 / kGames;
  const double error = 4 * std::sqrt(0.25 / kGames);
  EXPECT_NEAR(rates[Outcome::kRobot], 737.0 / 1260, error);
  EXPECT_NEAR(rates[Outcome::kVisitor], 121.0 / 420, error);
  EXPECT_NEAR(rates[Outcome::kDraw], 8.0 / 63, error);
}

int plain_score(const Board& board) {
  const CellSet empty = board.cells(Piece::kEmpty);
  if (outcome(board)) return outcome(board) == Outcome::kDraw ? 0 : -1 - empty.size();
  int best = -10;
  for (const Cell cell : empty) best = std::max(best, -plain_score(board.with(cell, Piece::kRobot).swapped()));
  return best;
}

TEST(Perfect, WinsSoonestAndLosesLatestWithTheKnownValues) {
  const auto perfect = make_strategy("perfect");
  Random random(1);
  Counts values;
  for (const Board& board : robot_positions()) {
    const auto [result, left] = play_out(*perfect, board, random);
    ++values[result];
    const int sign = result == Outcome::kRobot ? 1 : -1;
    ASSERT_EQ(result == Outcome::kDraw ? 0 : sign * (1 + left), plain_score(board)) << board.text();
  }
  EXPECT_EQ(values, x_o_draw(632, 2836, 1052));
}

TEST(Audit, ClearsTheSoundAndFindsWhatTheTextbookMisses) {
  for (const char* name : {"flat", "perfect"}) {
    const Audit result = audit(*make_strategy(name));
    EXPECT_EQ(result.positions, 4520);
    EXPECT_TRUE(result.mistakes.empty() && !result.can_lose()) << name;
  }
  const Audit textbook =
      audit(*rules("rules = ['win','block','fork','stop-fork','centre','opposite-corner','corner','side']"));
  EXPECT_FALSE(textbook.can_lose());
  EXPECT_FALSE(textbook.mistakes.empty());
}

TEST(Audit, ShowsTheShortestLossWithTheBetterCells) {
  EXPECT_EQ(audit(*make_strategy("easy")).losing_game.size(), 5U);
  EXPECT_EQ(audit(*make_strategy("medium")).losing_game.size(), 7U);

  const Audit forked = audit(*rules("rules = ['win', 'block', 'centre', 'corner']"));
  EXPECT_TRUE(forked.can_lose_second);
  Board board;
  int mistakes = 0;
  for (const AuditedMove& move : forked.losing_game) {
    ASSERT_EQ(move.board, board);
    for (const Cell cell : move.better) EXPECT_LE(plain_score(board.with(cell, Piece::kRobot).swapped()), 0);
    mistakes += move.better.empty() ? 0 : 1;
    board = board.with(move.cell, move.side);
  }
  EXPECT_EQ(outcome(board), Outcome::kVisitor);
  EXPECT_EQ(mistakes, 1);
}

TEST(Audit, CanBeStoppedAndBounded) {
  const auto flat = make_strategy("flat");
  StopFlag stop;
  stop.raise();
  EXPECT_EQ(test::error_from([&] { return audit(*flat, {.stop = &stop}); }).code(), "stopped");
  EXPECT_EQ(test::error_from([&] { return audit(*flat, {.time_limit = std::chrono::milliseconds(0)}); }).code(),
            "audit_timeout");
}

TEST(RuleList, ReadsVersionOneAndAppliesSymmetries) {
  const auto sample = make_strategy(test::source_path("tests/samples/rules-v1.toml"));
  EXPECT_EQ(answer(*sample, "X../.../..."), "9 far corner");
  EXPECT_EQ(answer(*sample, ".../.../..X"), R"(6 X*?/???/???)");
  EXPECT_EQ(answer(*sample, "XX./.O./..."), "3 not so fast");
  EXPECT_EQ(answer(*sample, ".../.X./..."), "1 any");
  EXPECT_EQ(answer(*rules("\xEF\xBB\xBFrules = [\r\n' Set_Up ', 'CENTER']\r\n"), "........."), "5 centre");
}

TEST(RuleList, NamesTheLineOfEachSlip) {
  for (const auto& [text, part] : std::map<std::string, std::string>{{"rules = ['blok']", "Did you mean block?"},
                                                                     {R"(rules = ['X*?/???'])", "not nine cells"},
                                                                     {R"(rules = ['X??/???/???'])", "has no *"},
                                                                     {"rules = ['win' 'block']", "comma"},
                                                                     {"rule = []", "Did you mean rules?"},
                                                                     {"version = 2", "newer"}}) {
    const std::string file = "# Mine\n" + text;
    const Error error = test::error_from([&] { return rules(file); });
    EXPECT_EQ(error.code(), "bad_rule_list");
    EXPECT_CONTAINS(error.what(), "mine.toml, line 2");
    EXPECT_CONTAINS(error.what(), part);
  }
}

TEST(Genetic, BreedsAListThatNeverLosesForNineSeedsOfTen) {
  int unbeaten = 0;
  for (Seed seed = 1; seed <= 10; ++seed) unbeaten += audit(*rules(evolve({.seed = seed}).toml)).can_lose() ? 0 : 1;
  RecordProperty("unbeaten", unbeaten);
  EXPECT_GE(unbeaten, 9);
}

TEST(Menace, Has304BoxesForMovingFirst) {
  const Matchboxes fresh;
  std::array<int, 4> by_turn{};
  for (const Matchbox& box : fresh.boxes()) {
    if (box.moves_first()) ++by_turn.at(static_cast<std::size_t>(box.board.cells(Piece::kRobot).size()));
  }
  EXPECT_EQ(by_turn, (std::array{1, 12, 108, 183}));
}

TEST(Menace, HasTheKnownRatesAgainstPerfectPlay) {
  constexpr int kRuns = 500;
  const auto perfect = make_strategy("perfect");
  double emptied = 0;
  double draws = 0;
  for (Seed run = 0; run < kRuns; ++run) {
    Random random(derive_seed(1, run));
    Matchboxes boxes;
    int late_draws = 0;
    for (int game = 1; game <= 220; ++game) {
      if (practise(boxes, *perfect, true, random) == Outcome::kDraw && game > 200) ++late_draws;
    }
    ASSERT_GT(boxes.boxes()[0].total(), 0);
    emptied += boxes.boxes()[0].refills > 0 ? 1 : 0;
    draws += boxes.boxes()[0].refills > 0 ? 0 : late_draws;
  }
  const double draw_rate = draws / (20 * (kRuns - emptied));
  RecordProperty("emptied", std::to_string(emptied / kRuns));
  RecordProperty("draw_rate", std::to_string(draw_rate));
  EXPECT_NEAR(emptied / kRuns, 0.60, 3 * std::sqrt(2 * 0.6 * 0.4 / kRuns));  // Both figures are samples of 500.
  EXPECT_NEAR(draw_rate, 0.98, 0.015);
}

/// Tells MENACE of one Run through a new strategy, as a process of its own would.
void run(const std::string& file, const char* board, std::optional<Cell> move) {
  make_strategy("menace:" + file)->witness(Board::parse(board), move);
}

TEST(Menace, LearnsFromWholeGamesAcrossRunsAndOnlyOnce) {
  const test::Scratch scratch;
  const std::string file = scratch.path("new/boxes.json");
  run(file, ".../.../...", Cell{2});  // This game is abandoned.
  run(file, ".../.../...", Cell{5});
  run(file, "X../.O./...", Cell{9});
  run(file, "XX./.O./..O", Cell{4});
  run(file, "XXX/OO./..O", std::nullopt);
  run(file, "XXX/OO./..O", std::nullopt);
  const MenaceMemory memory = read_menace(file);
  EXPECT_EQ(memory.tally, (Tally{.losses = 1}));
  EXPECT_EQ(memory.matchboxes.beads(Board()), (std::array{4, 4, 0, 0, 3, 0, 0, 0, 0}));
}

TEST(Menace, WritersAtOnceLoseNoGame) {
  const test::Scratch scratch;
  for_each_in_parallel(20, [&](std::size_t) { run(scratch.path("boxes.json"), "OO./XX./...", Cell{3}); });
  EXPECT_EQ(read_menace(scratch.path("boxes.json")).tally.wins, 20);
}

TEST(Menace, OpensVersionOneAndRefusesANewerOrDamagedFile) {
  const std::string path = test::source_path("tests/samples/menace-v1.json");
  EXPECT_EQ(read_menace(path).matchboxes.beads(Board())[4], 7);
  const test::Scratch scratch;
  for (const auto& [good, bad] : std::map<std::string, std::string>{{"\"version\":1", "\"version\":2"},
                                                                    {"4,4,0,0,7", "0,0,0,0,0"},
                                                                    {"7", "-7"},
                                                                    {"\"cell\":5", "\"cell\":0"},
                                                                    {"\n]}", ""}}) {
    std::string text = read_file(path, "sample", kMebibyte);
    const std::string file = scratch.write("boxes.json", text.replace(text.find(good), good.size(), bad));
    EXPECT_EQ(test::error_from([&] { return read_menace(file); }).code(), "bad_menace_file") << bad;
  }
}

}  // namespace
}  // namespace ttt::game
