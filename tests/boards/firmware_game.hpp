#pragma once

#include <gtest/gtest.h>

#include "boards/grid/session.hpp"
#include "game/catalogue.hpp"
#include "rig/table_rig.hpp"
#include "tests/boards/chips.hpp"
#include "tests/support/avr/chip.hpp"

namespace ttt::test {

/// Plays games on a table whose real .hex runs under libsimavr. `text` is the table's config.
template <typename Model>
class FirmwareGame : public boards::MatchListener, private boards::TableHost {
 public:
  explicit FirmwareGame(const std::string& text, Seed seed = 1)
      : game_seed(seed),
        config(controller::parse_config(text, "test")),
        connection(remember_chip(wire_chip(config, seed, pulses)), boards::as_grid_kind(config.table_kind()).firmware(),
                   seed),
        model(dynamic_cast<Model&>(*connection.model())),
        session(boards::as_grid_kind(config.table_kind()), *this, *this),
        table(session.loop()),
        random(seed) {
    session.step(*strategy);
  }

  void moved(const boards::Match& /*match*/, const boards::PlayedMove& played) override { moves.push_back(played); }
  void ended(const boards::Match& match) override { outcomes.push_back(match.outcome()); }

  void wait(hal::Milliseconds time) {
    for (const auto end = connection.now() + time; connection.now() < end;) session.step(*strategy);
  }
  /// Runs until the table wants something of the player, and returns what.
  boards::PromptCode await_prompt() {
    const auto deadline = connection.now() + std::chrono::seconds(20);
    do {
      session.step(*strategy);
      if (connection.now() > deadline) throw std::runtime_error("the table never asks for anything");
    } while (!session.awaits_player());
    return table.prompt().code;
  }
  /// Runs until the simulated hands are done, and lets nobody put right what they did.
  boards::PromptCode finish_hand_moves() {
    while (model.busy()) table.step(*strategy);
    return table.prompt().code;
  }
  boards::PromptCode tap(int cell) {
    session.tap({cell});
    return await_prompt();
  }
  /// Plays the people's moves at random, and checks after each that the table shows the game's position.
  void play_game() {
    for (int turns = 0; await_prompt() != boards::Prompt::kOver; ++turns) {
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

  Seed game_seed;
  controller::Config config;
  std::vector<Pulse> pulses;
  const Chip* chip = nullptr;
  rig::TableConnection connection;
  Model& model;
  boards::Session session;
  boards::GameLoop& table;
  std::unique_ptr<game::Strategy> strategy = game::make_strategy("flat");
  Random random;
  std::vector<boards::PlayedMove> moves;
  std::vector<std::optional<game::Outcome>> outcomes;

 private:
  [[nodiscard]] Seed seed() const override { return game_seed; }
  [[nodiscard]] LogPlacer prepare_recording() override { return {}; }
  [[nodiscard]] boards::UnoConnection& uno() override { return connection; }

  sim::uno::GridTable remember_chip(sim::uno::GridTable simulated) {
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
