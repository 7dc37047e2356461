#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "controller/turn.hpp"
#include "game/catalogue.hpp"
#include "hal/rcx/driver.hpp"
#include "tests/rcx/rig.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {

inline hal::Leg leg_of(const std::vector<hal::Step>& steps) {
  hal::Leg leg;
  leg.deadline_ms = 30'000;
  for (const hal::Step& step : steps) leg.steps[leg.step_count++] = step;
  return leg;
}

inline hal::Leg travel(std::int8_t x, std::int8_t y) { return leg_of({{hal::Step::Kind::kTravel, {x, y}}}); }

/// Adds the driver to a rig, and plays turns that are judged on the plant.
struct RcxRobot : RcxRig {
  using RcxRig::RcxRig;

  hal::Device& device() { return *driver; }
  hal::Device& new_host() { return driver.emplace(wire, world, stop); }
  std::string fault_of_connecting() {
    return error_from([&] { return device().connect(); }).code();
  }
  int ms_to_connect() {
    const int before_ms = now_ms();
    device().connect();
    return now_ms() - before_ms;
  }

  /// Does `action` once, when the motors have run for so long from now.
  void after_running(int time_ms, const std::function<void()>& action) {
    world.every_tick([this, time_ms, action]() mutable {
      if (!plant.motors_stopped() && time_ms-- == 0) action();
    });
  }

  /// A hand pushes the head on, once, from the moment that it gets to `position_mm`.
  void push_x_on_reaching(double position_mm, double distance_mm) {
    world.every_tick([=, this, pushed = false]() mutable {
      if (plant.grip_point().x >= position_mm && !std::exchange(pushed, true))
        plant.carriage(hal::kX).push(distance_mm);
    });
  }

  /// Plays one turn, which must put exactly one piece well into the cell reported.
  controller::TurnResult expect_good_turn(const game::Board& board, const controller::Config& config = {}) {
    plant.pieces().lay_out(board);
    plant.pieces().supply();
    const std::unique_ptr<game::Strategy> flat = game::make_strategy("flat");
    controller::TurnResult result = controller::play_turn({device(), world}, {config, *flat, 1});
    EXPECT_EQ(result.message, "");
    if (!result.move) return result;
    EXPECT_EQ(result.reading->board(), board);
    EXPECT_EQ(plant.pieces().board(), board.with(*result.move, game::Piece::kRobot));
    EXPECT_LE(plant.pieces().error_mm(*result.move).value_or(99), most_error_mm);
    EXPECT_EQ(std::ranges::count_if(plant.pieces().drops(), [](const sim::Drop& drop) { return !!drop.over; }), 1);
    return result;
  }
  void expect_good_turns(int turns, Seed seed) {
    Random random(seed);
    for (; turns > 0; --turns) expect_good_turn(random.pick(game::robot_positions()));
  }

  double most_error_mm = 8;
  std::optional<hal::rcx::Driver> driver{std::in_place, wire, world, stop};
};

}  // namespace ttt::test
