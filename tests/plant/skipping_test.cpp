// The world leaves its actors alone while they have nothing to do. These tests hold that against a world in which they
// are called in every millisecond, as a real device is.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "controller/result_json.hpp"
#include "sim/faults.hpp"
#include "tests/turn/turn_fixture.hpp"

namespace ttt::test {
namespace {

/// Plays two turns, each under the fault, and returns in full what the robot saw and where everything ended.
std::string course_of(const controller::Config& config, const sim::Fault& fault, Seed seed, bool skips) {
  TurnFixture fixture("X........", seed, config);
  if (!fault.applies(fixture.table())) return "";
  if (!skips) fixture.table().world().every_tick([] {});
  sim::FaultInjector injector(fixture.table(), seed);
  std::string course;
  for (int turn = 0; turn < 2; ++turn) {
    fixture.plant().pieces().lay_out(game::Board::parse("X........"));
    fixture.plant().pieces().supply();
    injector.arm(fault, {.ms = config.sensor == "camera" ? 5000 : 14'000, .carried_mm = 150});
    const controller::TurnResult result = fixture.press_run();
    course += fmt::format("{} after {} ms, at {} {}\n", controller::result_json(result).text(), result.time().count(),
                          fixture.plant().grip_point().x, fixture.plant().grip_point().y);
    if (result.scan) course += fmt::format("{} {}\n", result.scan->references.robot, result.scan->cells.back().value);
    injector.clear();
  }
  return course;
}

void expect_the_same_under_every_fault(const controller::Config& config) {
  for (Seed seed = 0; const sim::Fault& fault : sim::faults()) {
    ++seed;
    EXPECT_EQ(course_of(config, fault, seed, true), course_of(config, fault, seed, false)) << fault.name;
  }
}

TEST(Skipping, ChangesNothingInLegs) {
  expect_the_same_under_every_fault({});
  expect_the_same_under_every_fault({.procedure = "classic"});
}

TEST(Skipping, ChangesNothingInMoves) {
  controller::Config config;
  config.mechanisms.chosen().give_up_reading_in_passing();
  expect_the_same_under_every_fault(config);
}

TEST(Skipping, ChangesNothingInPulses) {
  controller::Config config;
  config.mechanisms.chosen_name = "steppers";
  const sim::Fault& fault = sim::find_fault("lost-steps");
  EXPECT_EQ(course_of(config, fault, 1, true), course_of(config, fault, 1, false));
}

TEST(Skipping, ChangesNothingForACamera) { expect_the_same_under_every_fault({.sensor = "camera"}); }

}  // namespace
}  // namespace ttt::test
