#include "tests/steppers/fixture.hpp"

/// These hold for every mechanism on rails that feels no slip.
namespace ttt::test {
namespace {

constexpr double kOneCellMm = 64;

void shift_head(TurnFixture& robot, double x_mm) {
  const sim::Point grip = robot.plant().grip_point();
  robot.plant().place_head({grip.x + x_mm, grip.y});
}

TEST(LostPlace, PiecesInTheFirstColumnDoNotPassForTheReferencesAfterTheScan) {
  for (const char* const mechanism : {"steppers", "encoders"}) {
    const controller::Config config = shipped_config(mechanism);
    TurnFixture robot("O.XXO.X..", 1, config);
    controller::TurnRequest request{.config = config, .strategy = *robot.strategy};
    request.on_phase = [&](controller::Phase phase, const controller::TurnResult& /*so_far*/) {
      if (phase == controller::Phase::kScan) shift_head(robot, kOneCellMm);
    };
    const controller::TurnResult result = controller::play_turn(robot.rig.hardware(), request);
    // The steppers home again by themselves, and then play the true board.
    const bool recovers = !config.mechanisms.chosen().feels_its_home();
    EXPECT_EQ(result.code.name(), recovers ? "" : "place_unseen") << mechanism;
    EXPECT_EQ(result.reading ? result.reading->text() : "", recovers ? "O.XXO.X.." : "") << mechanism;
    EXPECT_EQ(robot.pieces(), recovers ? "O.XXO.X.O" : "O.XXO.X..") << mechanism;
  }
}

/// Shifts the head just as it is about to release the piece into cell 5.
controller::TurnResult drop_after_shift(TurnFixture& robot, double x_mm) {
  controller::TurnRequest request{.config = robot.rig.config(), .strategy = *robot.strategy};
  request.on_phase = [&](controller::Phase phase, const controller::TurnResult& so_far) {
    if (phase != controller::Phase::kDrop) return;
    EXPECT_EQ(so_far.move, game::Cell{5});
    shift_head(robot, x_mm);
  };
  return controller::play_turn(robot.rig.hardware(), request);
}

TEST(LostPlace, PiecesInTheFirstColumnDoNotPassForTheReferencesAfterTheDrop) {
  for (const char* const mechanism : {"steppers", "encoders"}) {
    TurnFixture robot("O..X.....", 1, shipped_config(mechanism));
    EXPECT_EQ(drop_after_shift(robot, kOneCellMm).status, controller::Status::kFault) << mechanism;
    EXPECT_EQ(robot.pieces(), "O..X.O...") << mechanism;
  }
}

TEST(LostPlace, AnEndStopDoesNotHideAShiftBeforeTheDropIsConfirmed) {
  controller::Config config = shipped_config("steppers");
  config.mechanisms.get<motion::steppers::Machine>().layout_mm.neutral = {4, 16};
  TurnFixture robot("X........", 1, config);
  EXPECT_EQ(drop_after_shift(robot, -kOneCellMm).status, controller::Status::kFault);
  EXPECT_EQ(robot.pieces(), "X..O.....");
}

TEST(LostPlace, ACameraKeepsThePliersShutWhileTheHeadIsJammedOverTheBoard) {
  keeps_the_piece_while_jammed(shipped_config("steppers", "camera"), 100);
}

TEST(LostPlace, ABeltThatIsOffIsNotBlamedOnTheBoard) {
  TurnFixture robot("X........", 1, shipped_config("steppers"));
  robot.plant().carriage(hal::kX).set_traction(0);
  const controller::TurnResult result = robot.press_run();
  EXPECT_EQ(result.code.name(), "place_unseen") << result.message;
  EXPECT_CONTAINS(result.message, "belts");
}

}  // namespace
}  // namespace ttt::test
