#include "game/rules.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "game/catalogue.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

namespace ttt::game {
namespace {

// This referee and search are independent: they work on plain strings, and share no code with the product.
bool wins(const std::string& cells, char side) {
  for (const std::string_view line : {"012", "345", "678", "036", "147", "258", "048", "246"}) {
    if (cells[line[0] - '0'] == side && cells[line[1] - '0'] == side && cells[line[2] - '0'] == side) return true;
  }
  return false;
}

char other(char side) { return side == 'X' ? 'O' : 'X'; }

/// The value for `mover` of every position that a game reaches, keyed by the cells and the mover.
struct Search {
  std::map<std::string, int> values;

  int value(std::string cells, char mover) {
    if (const auto known = values.find(cells + mover); known != values.end()) return known->second;
    int best = wins(cells, other(mover)) ? -1 : 0;
    if (best == 0 && cells.find('.') != std::string::npos) {
      best = -1;
      for (char& cell : cells) {
        if (cell != '.') continue;
        cell = mover;
        best = std::max(best, -value(cells, other(mover)));
        cell = '.';
      }
    }
    return values[cells + mover] = best;
  }
};

TEST(Rules, JudgesEveryUciEndgameWithEitherSideStarting) {
  const std::string path = test::shared_path("oracles/uci-endgame/tic-tac-toe.data");
  SKIP_WITHOUT(path);
  std::ifstream file(path);
  std::map<Outcome, int> counts;
  for (std::string row; std::getline(file, row);) {
    std::string cells = row.substr(0, 17);
    std::ranges::replace(cells, 'b', '.');
    const Board board = Board::parse(cells);
    ASSERT_TRUE(is_possible(board) && is_possible(board.swapped()) && outcome(board)) << row;
    const bool x_won = test::contains(row, "positive");
    EXPECT_EQ(outcome(board) == Outcome::kVisitor, x_won) << row;
    EXPECT_EQ(outcome(board.swapped()) == Outcome::kRobot, x_won) << row;
    ++counts[*outcome(board)];
  }
  EXPECT_EQ(counts, (std::map<Outcome, int>{{Outcome::kVisitor, 626}, {Outcome::kRobot, 316}, {Outcome::kDraw, 16}}));
}

TEST(Rules, ABoardIsPossibleExactlyIfSomeGameReachesIt) {
  Search search;
  search.value(".........", 'X');
  search.value(".........", 'O');
  for (int code = 0; code < 19683; ++code) {
    std::string cells;
    for (int digits = code; cells.size() < 9; digits /= 3) cells += ".XO"[digits % 3];
    const bool reached = search.values.contains(cells + 'X') || search.values.contains(cells + 'O');
    ASSERT_EQ(is_possible(Board::parse(cells)), reached) << cells;
  }
  EXPECT_EQ(robot_positions().size(), 4520U);
}

TEST(Flat, GivesAwayNoValueAndNeverPassesOverAWin) {
  Search search;
  const auto flat = make_strategy("flat");
  Random random(1);
  for (const Board& board : robot_positions()) {
    bool can_win = false;
    for (const Cell cell : board.cells(Piece::kEmpty)) can_win |= wins(board.with(cell, Piece::kRobot).text(), 'O');
    for (int tries = 0; tries < 24; ++tries) {
      const Choice choice = ask(*flat, board, random);
      const std::string after = board.with(choice.cell, Piece::kRobot).text();
      ASSERT_EQ(-search.value(after, 'X'), search.value(board.text(), 'O')) << board.text() << " " << choice.rule;
      ASSERT_EQ(wins(after, 'O'), can_win) << board.text();
      ASSERT_EQ(choice.rule == "win", can_win) << board.text();
    }
  }
}

TEST(Flat, VariesAmongEqualCellsBySeed) {
  const auto flat = make_strategy("flat");
  std::set<int> corners;
  for (Seed seed = 0; seed < 40; ++seed) {
    Random random(seed);
    corners.insert(ask(*flat, Board::parse("....X...."), random).cell.number);
  }
  EXPECT_EQ(corners, (std::set{1, 3, 7, 9}));
}

TEST(Board, ReadsWhatPeopleType) {
  for (const char* typed : {"x.o/.x./...", "X - O  - X -  - - -", "x_o|_x_|___", "x.o\n.x.\n…", "X,.,O;.,X,.;.,.,."}) {
    EXPECT_EQ(Board::parse(typed).text(), "X.O.X....") << typed;
  }
  for (const char* typed : {"", "xo", "x.o/.x./....", "x.0/.x./...", "x?o/.x./..."}) {
    EXPECT_EQ(test::error_from([&] { return Board::parse(typed); }).code(), "bad_board") << typed;
  }
}

TEST(Board, SeparatorsAndLetterCaseNeverChangeIt) {
  EXPECT_TRUE(rc::check([] {
    std::string clean;
    std::string typed;
    while (clean.size() < 9) {
      const std::string forms = *rc::gen::element<std::string>("Xx", "Oo", ".-_");
      clean += forms[0];
      typed += *rc::gen::elementOf(forms) + *rc::gen::element<std::string>("", " ", "/", " | ", "\r\n");
    }
    RC_ASSERT(Board::parse(typed).text() == clean);
  }));
}

}  // namespace
}  // namespace ttt::game
