#include "evaluation/turn_lengths.hpp"

#include "game/catalogue.hpp"
#include "rig/plant_spec.hpp"
#include "rig/rig.hpp"

namespace ttt::evaluation {

hal::Milliseconds TurnLengths::of(const controller::Config& config, const std::optional<sim::PlantSpec>& plant,
                                  const StopFlag& stop) {
  const std::scoped_lock lock(guard_);
  const std::string key = config.simulator.emulate + " " + config.sensor;
  if (const auto found = known_.find(key); found != known_.end()) return found->second;

  rig::Rig rig(config, plant ? *plant : rig::plant_spec(config), Seed{1}, stop);
  sim::Pieces& pieces = rig.simulated()->plant().pieces();
  // Only cell 9 is free, which is a long way from home.
  pieces.lay_out(game::Board::parse("XOXXOOOX."));
  pieces.supply();
  rig.simulated()->device().connect();
  const std::unique_ptr<game::Strategy> flat = game::make_strategy("flat");
  const hal::Milliseconds timed = controller::play_turn(rig.hardware(), {.config = config, .strategy = *flat}).time();
  // The twentieth more is for the games in which the robot is slower.
  return known_[key] = timed + timed / 20;
}

}  // namespace ttt::evaluation
