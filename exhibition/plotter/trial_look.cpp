#include "exhibition/plotter/trial_look.hpp"

#include "controller/robot.hpp"
#include "game/catalogue.hpp"

namespace ttt::exhibition {

controller::TurnResult take_trial_look(const controller::Hardware& hardware, const controller::Config& config) {
  // A strategy that learns must not be shown this board, so one that does not stands in for the operator's.
  const std::unique_ptr<game::Strategy> bystander = game::make_strategy("flat");
  const controller::TurnRequest request{.config = config, .strategy = *bystander};
  controller::Robot robot(hardware, request);
  try {
    robot.calibrate();
    static_cast<void>(robot.scan_board());
    robot.return_to_neutral();
  } catch (const Error& error) {
    robot.give_up(error);
  }
  return robot.finish();
}

}  // namespace ttt::exhibition
