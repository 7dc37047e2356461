#pragma once

#include <memory>
#include <string_view>

#include "game/catalogue.hpp"
#include "rig/plant_spec.hpp"
#include "rig/rig.hpp"

namespace ttt::test {

/// A simulated robot with a board laid out and a piece on its platform.
struct TurnFixture {
  explicit TurnFixture(std::string_view board, Seed turn_seed = 1, const controller::Config& config = {})
      : TurnFixture(board, turn_seed, config, rig::plant_spec(config)) {}
  TurnFixture(std::string_view board, Seed turn_seed, const controller::Config& config, const sim::PlantSpec& spec)
      : seed(turn_seed), rig(config, spec, turn_seed, stop) {
    plant().pieces().lay_out(game::Board::parse(board));
    plant().pieces().supply();
  }

  sim::SimulatedRobot& table() { return *rig.simulated(); }
  sim::Plant& plant() { return table().plant(); }
  std::string pieces() { return plant().pieces().board().text(); }
  controller::TurnResult press_run() {
    return controller::play_turn(rig.hardware(), {.config = rig.config(), .strategy = *strategy, .seed = seed});
  }

  /// Does `action` once, as soon as `ready` holds.
  void when(std::function<bool()> ready, std::function<void()> action) {
    table().world().every_tick([ready = std::move(ready), action = std::move(action), done = false]() mutable {
      if (done || !ready()) return;
      done = true;
      action();
    });
  }
  void at(int time_ms, std::function<void()> action) {
    when([this, time_ms] { return table().world().now().count() >= time_ms; }, std::move(action));
  }
  void while_carrying(double from_y_mm, std::function<void()> action) {
    when([this, from_y_mm] { return plant().pieces().holding() && plant().grip_point().y >= from_y_mm; },
         std::move(action));
  }

  Seed seed;
  StopFlag stop;
  rig::Rig rig;
  std::unique_ptr<game::Strategy> strategy = game::make_strategy("flat");
};

}  // namespace ttt::test
