// A visitor taps at random on the picture of a simulated board for Ovid's Game.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "boards/grid/session.hpp"
#include "boards/ovid/game_loop.hpp"
#include "controller/config/config.hpp"
#include "game/catalogue.hpp"
#include "rig/table_rig.hpp"

namespace ttt::test {
namespace {

struct EndedGames : boards::MatchListener {
  void moved(const boards::Match& /*match*/, const boards::PlayedMove& /*played*/) override {}
  void ended(const boards::Match& match) override { ++(match.outcome() ? finished : abandoned); }

  int finished = 0;
  int abandoned = 0;
};

void tap_at_random(const std::string& keys) {
  SCOPED_TRACE(keys);
  const controller::Config config = controller::parse_config("table = 'ovid'\n[ovid]\n" + keys, "test");
  rig::TableRig rig(config, 1);
  EndedGames games;
  boards::Session session(boards::as_grid_kind(config.table_kind()), rig, games, boards::Session::Hand::kPointing);
  const std::unique_ptr<game::Strategy> strategy = game::make_strategy("easy");
  const boards::GameLoop& loop = session.loop();
  Random random(7);

  for (int tap = 0; tap < 600; ++tap) {
    if (loop.match().outcome()) session.restart();
    session.tap({1 + random.below(9)});
    // The next tap may come at any moment, also while the computer's token is on its way.
    for (int steps = random.below(60); steps > 0 && !loop.match().outcome(); --steps) {
      session.step(*strategy);
      ASSERT_NE(loop.prompt().code.name, boards::OvidLoop::kPutBack.name) << "after tap " << tap;
      if (loop.prompt().code != boards::Prompt::kYourMove || session.model()->busy()) continue;
      ASSERT_EQ(session.model()->board().text(), loop.match().board().text()) << "after tap " << tap;
    }
  }
  EXPECT_EQ(games.abandoned, 0);
  EXPECT_GE(games.finished, 2);
}

TEST(OvidOnThePage, NoTapsMakeAnIllegalMoveOrRestartTheGame) {
  for (const char* const rules : {"moves = 'lines'", "moves = 'free'", "game = 'tic-tac-toe'"}) {
    for (const char* const players : {"opponent = 'person'", "first = 'visitor'", "first = 'robot'"}) {
      tap_at_random(fmt::format("{}\n{}", rules, players));
    }
  }
}

}  // namespace
}  // namespace ttt::test
