#include <gtest/gtest.h>

#include "game/catalogue.hpp"
#include "rig/rig.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"
#include "vision/camera/photo.hpp"

namespace ttt {
namespace {

using controller::Status;
using controller::TurnResult;
using game::Board;
using game::Piece;

/// The simulated robot with its virtual camera, where the robot must block in cell 3.
class CameraTurn : public testing::Test {
 protected:
  CameraTurn() { lay_out(); }

  void lay_out() {
    pieces.lay_out(Board::parse("XX./.O./..."));
    pieces.supply();
  }
  TurnResult press_run() {
    TurnResult result = rig.press_run(*strategy, 1);
    EXPECT_TRUE(plant.motors_stopped());
    return result;
  }
  void expect_block() {
    const TurnResult result = press_run();
    EXPECT_EQ(result.status, Status::kMoved) << result.message;
    EXPECT_EQ(pieces.board().text(), "XXO.O....");
  }
  void expect_no_move(const std::string& code) {
    const TurnResult result = press_run();
    EXPECT_EQ(result.code.name(), code) << result.message;
    EXPECT_EQ(pieces.board().text(), "XX..O....");
  }

  StopFlag stop;
  rig::Rig rig{{.sensor = "camera"}, 5, stop};
  sim::World& world = rig.simulated()->world();
  sim::Plant& plant = world.plant();
  sim::Pieces& pieces = plant.pieces();
  sim::VirtualCamera& camera = *rig.virtual_camera();
  std::unique_ptr<game::Strategy> strategy = game::make_strategy("flat", {});
};

TEST_F(CameraTurn, PlaysWholeGamesWithoutALightSensor) {
  plant.lighting().gain = 0;
  Random random(1);
  for (int round = 0; round < 3; ++round) {
    pieces.lay_out({});
    for (TurnResult result; !result.outcome;) {
      const game::CellSet free = pieces.board().cells(Piece::kEmpty);
      pieces.put(free.nth(random.below(free.size())), Piece::kVisitor);
      pieces.supply();
      const Board before = pieces.board();
      result = press_run();
      ASSERT_EQ(result.code.name(), "") << result.message;
      EXPECT_EQ(pieces.board(), result.move ? before.with(*result.move, Piece::kRobot) : before);
      EXPECT_LT(hal::seconds(result.time()), 7);
    }
  }
}

TEST_F(CameraTurn, SeesAMoveThatTheQueuedFramesDoNotShow) {
  pieces.put({2}, Piece::kEmpty);
  world.sleep(hal::Milliseconds(1000));
  pieces.put({2}, Piece::kVisitor);
  expect_block();
}

TEST_F(CameraTurn, FollowsANudgeAndAChangeOfLight) {
  camera.viewing().pose.turn_degrees = -25;
  camera.viewing().pose.nudge_mm = {20, -15};
  camera.viewing().exposure = 0.55;
  camera.viewing().warmth = 0.2;
  expect_block();
}

TEST_F(CameraTurn, LearnsNewColoursFromTheReferences) {
  camera.viewing().visitor = {30, 30, 200};
  camera.viewing().robot = {30, 210, 230};
  expect_block();
}

TEST_F(CameraTurn, RefusesPiecesThatHaveBecomeInvisibleOrChangedSides) {
  std::swap(camera.viewing().visitor, camera.viewing().robot);
  expect_no_move("bad_references");
  camera.mend();
  camera.viewing().visitor = camera.viewing().baseplate;
  EXPECT_EQ(press_run().status, Status::kRefused);
  EXPECT_EQ(pieces.board().text(), "XX..O....");
}

TEST_F(CameraTurn, RefusesUnderAHandAndWaitsForOneThatLeaves) {
  camera.viewing().hand = sim::Point{176, 200};
  EXPECT_EQ(press_run().status, Status::kRefused);
  EXPECT_EQ(pieces.board().text(), "XX..O....");

  world.every_tick([&] { camera.viewing().hand->y += 0.15; });
  expect_block();
}

TEST_F(CameraTurn, RefusesAHandThatKeepsWaving) {
  world.every_tick(
      [&] { camera.viewing().hand = sim::Point{176 + 60 * std::sin(hal::seconds(world.now()) * 47), 200}; });
  expect_no_move("scene_moving");
}

TEST_F(CameraTurn, AnUnpluggedOrFrozenCameraIsAFaultUntilItIsMended) {
  camera.set_unplugged(true);
  expect_no_move("camera_lost");
  camera.mend();
  camera.set_frozen(true);
  expect_no_move("camera_frozen");
  camera.mend();
  expect_block();
}

TEST_F(CameraTurn, WantsARobotsPieceOnThePlatform) {
  pieces.clear_platform();
  expect_no_move("no_piece");
  pieces.supply(Piece::kVisitor);
  expect_no_move("no_piece");
}

TEST_F(CameraTurn, UsesAPieceThatWasLeftInThePliers) {
  pieces.clear_platform();
  plant.hold_piece();
  expect_block();
}

TEST_F(CameraTurn, NoticesThatThePieceDidNotArrive) {
  plant.set_grip_fails(true);
  expect_no_move("drop_failed");
}

TEST_F(CameraTurn, DoesNotClaimAPieceThatLiesJustOutsideItsCell) {
  for (const sim::Point off : {sim::Point{12, 12}, {-12, 12}, {0, 16.5}, {-16.5, 0}}) {
    rig::Rig other{{.sensor = "camera"}, 5, stop};
    sim::Plant& table = other.simulated()->plant();
    table.pieces().lay_out(Board::parse("XX./.O./..."));
    table.pieces().supply();
    other.simulated()->world().every_tick([&] {
      if (table.pieces().board().at({3}) != Piece::kRobot) return;
      const sim::Point centre = table.spec().centre({3});
      table.pieces().put({3}, Piece::kEmpty);
      table.pieces().add({Piece::kRobot, {centre.x + off.x, centre.y + off.y}});
    });
    EXPECT_EQ(other.press_run(*strategy, 1).code.name(), "drop_failed") << off.x << ", " << off.y;
  }
}

TEST(CameraConfig, AVideoFileStandsInForTheCamera) {
  const test::Scratch files;
  const sim::PlantSpec spec;
  sim::Pieces pieces(spec, 1);
  sim::Renderer renderer(spec);
  std::string clip;
  // Seven frames make a look, and the second look must show the robot's piece.
  for (Seed frame = 0; frame < 16; ++frame) {
    if (frame == 0) pieces.lay_out(Board::parse("XX./.O./..."));
    if (frame == 7) pieces.put({3}, Piece::kRobot);
    pieces.supply();
    clip += vision::encode_image(renderer.render({.pieces = pieces.lying(), .seed = frame}), ".jpg");
  }
  files.write("clip.mjpeg", clip);
  const auto turn = [&](const std::string& keys) {
    return test::run_ttt({"turn", "--json", "--board", "XX./.O./...", "--config",
                          files.write("robot.toml", "sensor = 'camera'\n[camera]\nsource = 'clip.mjpeg'\n" + keys)});
  };
  EXPECT_CONTAINS(turn("").err, "needs a calibration");
  EXPECT_CONTAINS(turn("corners = '1 2 3'").err, "not eight numbers");
  const test::Finished run = turn("calibration = '" + test::source_path("tests/samples/calibration-v1.json") + "'");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_EQ(run.object()["table"], "XXO.O....");
}

}  // namespace
}  // namespace ttt
