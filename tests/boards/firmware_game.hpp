#pragma once

#include <gtest/gtest.h>

#include "app/tables/session.hpp"
#include "app/tables/specs.hpp"
#include "game/catalogue.hpp"
#include "tests/boards/chips.hpp"
#include "tests/support/avr/chip.hpp"

namespace ttt::test {

/// Plays games on a table whose real .hex runs under libsimavr. `text` is the table's config.
template <typename Model>
class FirmwareGame : public boards::Listener {
 public:
  explicit FirmwareGame(const std::string& text, Seed seed = 1)
      : config(controller::parse_config(text, "test")),
        connection(remember_chip(wire_chip(config, seed, pulses)), app::tables::firmware_for(config), seed),
        model(dynamic_cast<Model&>(*connection.model())),
        session(config, connection, *this, seed),
        table(session.table()),
        random(seed) {
    session.step(*strategy);
  }

  void moved(const boards::Match& /*match*/, const boards::Played& played) override { moves.push_back(played); }
  void ended(const boards::Match& match) override { outcomes.push_back(match.outcome()); }

  void wait(hal::Milliseconds time) {
    for (const auto end = connection.now() + time; connection.now() < end;) session.step(*strategy);
  }
  /// Runs until the table wants something of the player, and returns what.
  boards::Prompt::Code await_prompt() {
    const auto deadline = connection.now() + std::chrono::seconds(20);
    do {
      session.step(*strategy);
      if (connection.now() > deadline) throw std::runtime_error("the table never asks for anything");
    } while (!session.awaits_player());
    return table.prompt().code;
  }
  /// Runs until the simulated hands are done, and lets nobody put right what they did.
  boards::Prompt::Code finish_hand_moves() {
    while (model.busy()) table.step(*strategy);
    return table.prompt().code;
  }
  boards::Prompt::Code tap(int cell) {
    session.tap({cell});
    return await_prompt();
  }
  /// Plays the people's moves at random, and checks after each that the table shows the game's position.
  void play_game() {
    for (int turns = 0; await_prompt() != boards::Prompt::Code::kOver; ++turns) {
      ASSERT_LT(turns, 500);
      ASSERT_EQ(model.board().text(), table.match().board().text());
      std::vector<boards::Move> legal = table.match().legal_moves();
      if (!table.match().mover()) legal.resize(9);
      const boards::Move move = random.pick(legal);
      const std::size_t before = moves.size();
      if (move.from) session.tap(*move.from);
      tap(move.to.number);
      ASSERT_EQ(moves.at(before).move, move);
    }
    ASSERT_EQ(model.board().text(), table.match().board().text());
  }

  controller::Config config;
  std::vector<Pulse> pulses;
  const Chip* chip = nullptr;
  app::tables::Connection connection;
  Model& model;
  app::tables::Session session;
  boards::Table& table;
  std::unique_ptr<game::Strategy> strategy = game::make_strategy("flat");
  Random random;
  std::vector<boards::Played> moves;
  std::vector<std::optional<game::Outcome>> outcomes;

 private:
  app::tables::Simulated remember_chip(app::tables::Simulated simulated) {
    chip = &dynamic_cast<const Chip&>(*simulated.uno);
    return simulated;
  }
};

inline game::CellSet cells(std::initializer_list<int> numbers) {
  game::CellSet set;
  for (const int number : numbers) set = set.with({number});
  return set;
}

}  // namespace ttt::test
