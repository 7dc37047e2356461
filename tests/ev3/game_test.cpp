// These tests play on bricks that differ from the emulator's estimates, and check that the driver uses
// nothing which the emulator only approximates.

#include <cmath>
#include <set>

#include "sim/ev3/program.hpp"
#include "tests/ev3/robot.hpp"

namespace ttt::test {
namespace {

using sim::ev3::Instruction;

constexpr double kSlowestTurnS = 15;

/// Calls `visit` with every instruction that is sent over Bluetooth, and with the byte code up to its end.
void on_each_instruction(Robot& robot, const std::function<void(const Instruction&, std::span<std::uint8_t>)>& visit) {
  robot.host_end.on_write = [visit](Bytes& frame) {
    const std::span code = std::span(frame).subspan(hal::ev3::kCommandHeader);
    const sim::ev3::Program program = sim::ev3::decode(code).value();
    for (const Instruction& each : program.instructions) visit(each, code.first(static_cast<std::size_t>(each.end)));
  };
}

/// Plays against a visitor who moves at random. Returns the seconds of the slowest turn, or nothing unless every turn
/// was complete and the table showed its move.
std::optional<double> play_game(Robot& robot, Seed seed) {
  Random random(seed);
  double slowest_s = 0;
  for (game::Board board; !game::outcome(board);) {
    const game::CellSet free = board.cells(game::Piece::kEmpty);
    board = board.with(free.nth(random.below(free.size())), game::Piece::kVisitor);
    const controller::TurnResult result = robot.press_run(board.text());
    if (result.move) board = board.with(*result.move, game::Piece::kRobot);
    if (!result.code.empty() || robot.plant.pieces().board() != board) return std::nullopt;
    slowest_s = std::max(slowest_s, hal::seconds(result.time()));
  }
  return slowest_s;
}

bool sets_power_zero(const Instruction& instruction) {
  if (instruction.op != Op::kTimePower) return false;
  const sim::ev3::Parameter& power = instruction.parameters[2];
  return power.place == sim::ev3::Parameter::Place::kConstant && power.value == 0;
}

TEST(Ev3Game, IsPlayedToItsEndInTimeOnEitherLink) {
  for (Seed seed = 0; seed < 4; ++seed) {
    Robot robot(seed % 2 == 0 ? kBluetooth : kUsb, {}, seed);
    EXPECT_LE(play_game(robot, seed).value_or(INFINITY), kSlowestTurnS) << seed;
  }
}

TEST(Ev3Game, FailsIfABrakeIsLeftHoldingItsPosition) {
  Robot robot;
  on_each_instruction(robot, [](const Instruction& instruction, std::span<std::uint8_t> code) {
    constexpr std::size_t kSize = 10;
    if (sets_power_zero(instruction)) std::ranges::fill(code.last(kSize), static_cast<std::uint8_t>(Op::kNop));
  });
  const std::string code(robot.press_run("OXXXO....").code.name());
  EXPECT_TRUE(code == "peg_miscount" || code == "axis_pushed" || code == "scan_unsteady") << code;
  EXPECT_FALSE(play_game(robot, 1));
}

TEST(Ev3Game, IsTooSlowIfASliceEndsInABrakeWithNoRampDown) {
  Robot robot;
  on_each_instruction(robot, [](const Instruction& instruction, std::span<std::uint8_t> code) {
    const bool drives_axis = instruction.op == Op::kTimePower && instruction.parameters[1].value < 4;
    if (drives_axis && !sets_power_zero(instruction)) std::ranges::copy(Bytes{0, hal::ev3::kBrake}, code.end() - 2);
  });
  EXPECT_GT(play_game(robot, 1).value_or(0), kSlowestTurnS);
}

TEST(Ev3Game, IsPlayedWithGearboxFrictionOfUpToAFifth) {
  // The second speed is what is left of 150 mm/s if the config does not allow for the friction. The light is
  // dimmed too, as it would be if the pliers lost as much power.
  for (Seed seed = 0; const double friction : {0.0, 0.1, 0.2}) {
    for (const double speed_mm_per_s : {150.0, 150 * (1 - friction)}) {
      sim::PlantSpec spec;
      for (sim::AxisSpec& axis : spec.axes) axis.top_speed_mm_per_s = speed_mm_per_s;
      ++seed;
      Robot robot(kBluetooth, spec, seed, {.axis_friction = friction});
      robot.plant.lighting().gain = 1 - friction;
      EXPECT_TRUE(play_game(robot, seed)) << seed;
    }
  }
}

TEST(Ev3Estimates, CanBeFarOffWithoutCostingATurn) {
  for (Seed seed = 0; const BrickSpec& spec : {BrickSpec{.instructions_per_ms = 20},
                                               {.instructions_per_ms = 600},
                                               {.pliers_friction = 0},
                                               {.pliers_friction = 0.4},
                                               {.first_clock_ms = INT32_MAX - 5000},
                                               {.first_clock_ms = UINT32_MAX - 5000},
                                               {.launch_ms = 0},
                                               {.launch_ms = 12},
                                               {.mode_change_ms = 1200}}) {
    SCOPED_TRACE(++seed);
    for (const sim::WireSpec& link : {kBluetooth, kUsb}) Robot(link, {}, seed, spec).win();
  }
  sim::WireSpec narrow = kBluetooth;
  narrow.byte_ms = 0.1;
  Robot(narrow).win();
}

TEST(Ev3Estimates, AllowForAnyCoastingAfterALateSlice) {
  for (const double floating_ms : {200, 500}) {
    for (int late = 10; late < 60; late += 7) {
      SCOPED_TRACE(fmt::format("coasting {} ms, command {} is late", floating_ms, late));
      sim::PlantSpec spec;
      for (sim::AxisSpec& axis : spec.axes) axis.floating_ms = floating_ms;
      Robot robot(kBluetooth, spec);
      robot.host_end.on_write = [&, count = 0](Bytes&) mutable { robot.wait(++count == late ? 400 : 0); };
      robot.win();
    }
  }
}

TEST(Ev3Estimates, AllowForMediumMotorsOnTheAxes) {
  Robot robot(kBluetooth, {}, 1, {.axis_friction = 0.2});
  for (const hal::Motor axis : hal::kAxes) robot.brick.plug_motor(axis, PortDevice::kMediumMotor);
  robot.win();
}

TEST(Ev3Estimates, AllowForARestartOfHalfAMinute) {
  for (const sim::WireSpec& link : {kBluetooth, kUsb}) {
    Robot robot(link, {}, 1, {.boot_ms = 30'000});
    robot.at(3000, [&] { robot.brick.restart(); });
    EXPECT_EQ(robot.press_run("OXXXO....").code.name(), "link_lost");
    robot.wait(30'000);
    robot.win();
  }
}

TEST(Ev3Instructions, StartMotorsOnlyForATimeAfterWhichTheyCoast) {
  Robot robot;
  std::set<Op> motor_instructions;
  on_each_instruction(robot, [&](const Instruction& instruction, std::span<std::uint8_t> /*code*/) {
    if (instruction.op >= Op::kOutputReset && instruction.op <= Op::kGetCount)
      motor_instructions.insert(instruction.op);
    if (instruction.op != Op::kTimePower) return;
    EXPECT_EQ(instruction.parameters[3].value, 0) << "the emulator only approximates a ramp";
    EXPECT_EQ(instruction.parameters[5].value, 1);
    EXPECT_EQ(instruction.parameters[6].value, hal::ev3::kCoast);
  });
  robot.win();
  EXPECT_EQ(motor_instructions, (std::set{Op::kOutputStop, Op::kTimePower}));
}

TEST(Ev3Instructions, PlayOnlyTonesThatABrickCan) {
  using enum hal::Sound;
  Robot robot;
  for (const hal::Sound sound : {kWin, kLoss, kDraw, kRefusal, kNoPiece, kYourMove, kPutBack}) robot.driver.play(sound);
  ASSERT_FALSE(robot.plant.notes().empty());
  for (const hal::Note& note : robot.plant.notes()) {
    EXPECT_GE(note.hertz, 250);
    EXPECT_LE(note.hertz, 10'000);
  }
}

TEST(Ev3Instructions, AreSentAtEveryPollOfRunWhichKeepsABrickAwake) {
  Robot robot;
  robot.driver.connect();
  int commands = 0;
  robot.host_end.on_write = [&](Bytes&) { ++commands; };
  for (int polls = 0; polls < 3; ++polls) EXPECT_FALSE(robot.driver.run_pressed());
  EXPECT_EQ(commands, 3);
}

}  // namespace
}  // namespace ttt::test
