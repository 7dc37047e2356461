#pragma once

#include "evaluation/soak.hpp"
#include "rig/rig.hpp"

namespace ttt::evaluation {

/// Returns the plan's config with a device and a sensor drawn for it, where the plan lets them vary.
[[nodiscard]] controller::Config draw_config(const SoakPlan& plan, Random& random);
/// Returns words such as "rcx with the light".
[[nodiscard]] std::string device_and_sensor(const controller::Config& config);

/// One game on a robot of its own, against a visitor who plays at random, and with an operator who does between turns
/// what the robot asks.
class SoakGame {
 public:
  SoakGame(const SoakPlan& plan, game::Strategy& strategy, Seed seed, const StopFlag& stop);

  [[nodiscard]] bool over() const { return over_; }
  [[nodiscard]] std::string robot() const { return device_and_sensor(config_); }
  Evidence play_turn();

 private:
  void arm_faults();
  void gather(Evidence& turn, std::size_t earlier_drops);
  bool comes_to_rest();
  void tidy_up(const Evidence& turn);
  void see_to_head(const Evidence& turn);
  void visitor_moves();

  const SoakPlan& plan_;
  const StopFlag& stop_;
  Random random_;
  game::Strategy& strategy_;
  controller::Config config_;
  rig::Rig rig_;
  sim::SimulatedRobot& simulated_;
  sim::FaultInjector injector_;
  std::vector<const sim::Fault*> faults_;
  /// This fault of an earlier turn has left the head or a piece out of its place, and nobody was told.
  const sim::Fault* lingering_ = nullptr;
  bool failed_ = false;
  bool over_ = false;
};

}  // namespace ttt::evaluation
