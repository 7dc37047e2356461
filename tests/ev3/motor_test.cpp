// These tests hold the emulated motor control to what LEGO's own (d_pwm.c) was seen to do on the same plant.

#include "tests/ev3/robot.hpp"

namespace ttt::test {
namespace {

using hal::ev3::Assembler;
using hal::ev3::kBrake;
using hal::ev3::kCoast;

/// The X axis of an emulated EV3, which is given its instructions one command at a time.
struct MotorA : WiredBrick {
  explicit MotorA(double friction = BrickSpec().axis_friction) : WiredBrick({}, {}, 1, {.axis_friction = friction}) {}

  hal::ev3::Reply run(const Assembler& code) {
    wire.write(hal::ev3::frame(1, {.code = code.code(), .globals = 12}));
    hal::ev3::ReplyFinder finder;
    finder.add_stream(wire.read(Milliseconds(100)));
    return finder.take(1, 12).value();
  }

  void run_for(int power, int time_ms, int ramp_down_ms, int ending) {
    run(Assembler().emit(Op::kTimePower, {0, 1, power, 0, time_ms, ramp_down_ms, ending}));
  }

  /// Returns the furthest position that the carriage reaches in the next two seconds.
  double furthest_mm() {
    double furthest = 0;
    for (int ms = 0; ms < 2000; ++ms, wait(1)) furthest = std::max(furthest, position_mm());
    return furthest;
  }

  /// Returns how long it takes from now until a carriage at top speed begins to slow down.
  int ms_until_slowing() {
    const int start_ms = now_ms();
    for (wait(400); speed_mm_per_s() > 140 && now_ms() < 5000;) wait(1);
    return now_ms() - start_ms;
  }

  [[nodiscard]] double position_mm() const { return plant.carriage(kX).position_mm(); }
  [[nodiscard]] double speed_mm_per_s() const { return plant.carriage(kX).speed_mm_per_s(); }
};

TEST(Ev3Motor, CountsSixDegreesAMillimetreAndGoesOnCountingInAJam) {
  constexpr hal::ev3::Variable kCount = hal::ev3::global(hal::ev3::Type::k32, 0);
  MotorA motor;
  const auto count = [&] { return motor.run(Assembler().emit(Op::kGetCount, {0, 0, kCount})).integer(kCount); };
  motor.run_for(100, 500, 0, kCoast);
  const double travel_mm = motor.furthest_mm() - 16;
  EXPECT_NEAR(count(), 6 * travel_mm, 1);
  motor.plant.carriage(kX).set_traction(0);
  motor.run_for(100, 500, 0, kCoast);
  motor.wait(2000);
  EXPECT_NEAR(count(), 12 * travel_mm, 0.03 * 6 * travel_mm) << "a slipping belt loads the battery a little";
}

TEST(Ev3Motor, KeepsOneCountForByteCodeAndOneForMovesByDegrees) {
  using hal::ev3::global, hal::ev3::Type;
  MotorA motor;
  const auto counts = [&] {
    const hal::ev3::Reply reply =
        motor.run(Assembler()
                      .emit(Op::kGetCount, {0, 0, global(Type::k32, 0)})
                      .emit(Op::kOutputRead, {0, 0, global(Type::k8, 8), global(Type::k32, 4)}));
    return std::pair(reply.integer(global(Type::k32, 0)), reply.integer(global(Type::k32, 4)));
  };
  const auto step = [&] {
    motor.run(Assembler().emit(Op::kStepPower, {0, 1, 50, 0, -300, 0, kCoast}));
    motor.wait(3000);
  };
  step();
  const int overshoot = counts().first - 300;
  EXPECT_GT(overshoot, 30);
  EXPECT_EQ(counts().second, overshoot);
  step();
  EXPECT_NEAR(counts().first, 600 + overshoot, 8) << "the second move makes up for the first";

  const int before = counts().first;
  motor.run(Assembler().emit(Op::kOutputReset, {0, 1}));
  EXPECT_EQ(counts(), std::pair(before, 0));
  step();
  motor.run(Assembler().emit(Op::kClearCount, {0, 1}));
  EXPECT_EQ(counts().first, 0);
  EXPECT_NEAR(counts().second, overshoot, 8);
}

TEST(Ev3Motor, IsPulledBackToWhereItWasBraked) {
  MotorA motor;
  motor.run_for(100, 5000, 1, kBrake);
  motor.wait(500);
  motor.run(Assembler().emit(Op::kOutputStop, {0, 1, kBrake}));
  const double braked_at_mm = motor.position_mm();
  EXPECT_GT(motor.furthest_mm(), braked_at_mm + 3);
  EXPECT_NEAR(motor.position_mm(), braked_at_mm, 0.7);
}

TEST(Ev3Motor, IsOnlyShortedIfAPowerOfZeroFollowsTheBrake) {
  MotorA motor;
  motor.run_for(100, 5000, 1, kBrake);
  motor.wait(500);
  motor.run(Assembler().emit(Op::kOutputStop, {0, 1, kBrake}).emit(Op::kTimePower, {0, 1, 0, 0, 5000, 1, kBrake}));
  const double braked_at_mm = motor.position_mm();
  const double furthest_mm = motor.furthest_mm();
  EXPECT_NEAR(furthest_mm - braked_at_mm, 150 * 0.040, 1.5);
  EXPECT_EQ(motor.position_mm(), furthest_mm);
}

TEST(Ev3Motor, SlowsEarlyOnlyIfATimedMoveEndsInABrakeWithNoRampDown) {
  for (const auto& [ramp_down_ms, ending, expected_ms] :
       {std::array{0, kBrake, 920}, std::array{1, kBrake, 1000}, std::array{0, kCoast, 1020}}) {
    MotorA motor;
    motor.run_for(100, 1000, ramp_down_ms, ending);
    EXPECT_NEAR(motor.ms_until_slowing(), expected_ms, 10) << ramp_down_ms << ", " << ending;
  }
}

TEST(Ev3Motor, CanStayPoweredForGoodIfATimedMoveEndsInABrake) {
  int still_powered = 0;
  for (int time_ms = 100; time_ms < 500; time_ms += 20) {
    MotorA motor(0.2);
    motor.run_for(100, time_ms, 1, kBrake);
    motor.wait(5000);
    still_powered += motor.plant.powered(kX) ? 1 : 0;
  }
  EXPECT_GT(still_powered, 0) << "friction can stop the motor short of the position that it holds";
}

TEST(Ev3Motor, RegulatesASpeedAgainstAWeakBattery) {
  MotorA motor;
  motor.plant.set_battery(7);
  motor.run(Assembler().emit(Op::kOutputSpeed, {0, 1, 50}).emit(Op::kOutputStart, {0, 1}));
  motor.wait(1500);
  EXPECT_NEAR(6 * motor.speed_mm_per_s(), 500, 15);
}

TEST(Ev3Motor, LosesPowerToFriction) {
  for (const auto& [power, expected_mm_per_s] : {std::pair{10, 0.0}, {50, 60.0}, {100, 147.0}}) {
    MotorA motor(0.2);
    motor.run_for(power, 5000, 1, kCoast);
    motor.wait(800);
    EXPECT_NEAR(motor.speed_mm_per_s(), expected_mm_per_s, 2) << power;
  }
}

}  // namespace
}  // namespace ttt::test
