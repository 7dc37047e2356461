#include <deque>
#include <set>

#include "controller/checkup/plotter.hpp"
#include "game/catalogue.hpp"
#include "rig/plant_spec.hpp"
#include "tests/devices/observed_robot.hpp"
#include "tests/support/pegs.hpp"

namespace ttt::test {
namespace {

using controller::Config;
using hal::kX;
using hal::kY;
/// Each is a check and its code, as in "x_direction motor_reversed".
using Faults = std::set<std::string>;

/// Gives the answers that it was handed, and then is gone.
class Builder : public Person {
 public:
  void tell(const Finding& /*finding*/) override {}
  void advise(std::string_view /*words*/) override {}
  std::optional<std::string> ask(std::string_view /*question*/) override {
    if (answers.empty()) return std::nullopt;
    std::string answer = answers.front();
    answers.pop_front();
    return answer;
  }

  std::deque<std::string> answers;
};

/// A robot that is built as `built` says, and is believed to be the default one.
class Workshop {
 public:
  explicit Workshop(const Config& built = {}, const std::string& device = "sim", Seed seed = 4)
      : robot(rig::plant_spec(built), device, seed) {
    plant().pieces().supply();
  }

  sim::Plant& plant() { return robot.table.plant(); }
  controller::Hardware hardware() { return {robot.table.device(), robot.table.world()}; }

  Faults doctor(const Config& believed = {}) {
    checkup_.emplace(builder);
    controller::examine_plotter(*checkup_, hardware(), believed);
    EXPECT_TRUE(plant().motors_stopped());
    Faults faults;
    for (const Finding& finding : checkup_->findings()) {
      if (finding.verdict == Verdict::kFault) faults.insert(finding.check + " " + std::string(finding.code.name()));
    }
    return faults;
  }

  /// The config as it reads back from its file.
  std::optional<Config> setup() {
    const std::optional<Config> fitted = controller::fit_plotter(checkup_.emplace(builder), hardware(), {});
    return fitted ? std::optional(controller::parse_config(controller::config_text(*fitted), "fitted")) : std::nullopt;
  }

  [[nodiscard]] int count(Verdict verdict) const { return checkup_->count(verdict); }

  void expect_to_win_with(const Config& config) {
    plant().pieces().lay_out(game::Board::parse("X.X/X../OO."));
    plant().pieces().supply();
    const controller::TurnResult result = controller::play_turn(hardware(), {config, *game::make_strategy("flat")});
    EXPECT_EQ(plant().pieces().board().text(), "X.XX..OOO") << result.message;
    EXPECT_EQ(result.status, controller::Status::kMoved) << result.message;
  }

  ObservedRobot robot;
  Builder builder;

 private:
  std::optional<Checkup> checkup_;
};

/// Bits 0 to 2 reverse the X, Y and pliers motors. The faults that it makes are added to `faults`.
Config miswired(unsigned motors, int x_pegs, int y_pegs, Faults& faults) {
  Config built;
  pegs_of(built).axes[kX] = {.pegs = x_pegs, .reversed = (motors & 1U) != 0};
  pegs_of(built).axes[kY] = {.pegs = y_pegs, .reversed = (motors & 2U) != 0};
  pegs_of(built).pliers_reversed = (motors & 4U) != 0;
  if (pegs_of(built).axes[kX].reversed) faults.insert("x_direction motor_reversed");
  if (pegs_of(built).axes[kY].reversed) faults.insert("y_direction motor_reversed");
  if (pegs_of(built).pliers_reversed) faults.insert("pliers_direction motor_reversed");
  if (x_pegs != 9) faults.insert("x_pegs wrong_peg_count");
  if (y_pegs != 9) faults.insert("y_pegs wrong_peg_count");
  return built;
}

void expect_named_and_fitted(Workshop& shop, const Faults& faults) {
  EXPECT_EQ(shop.doctor(), faults);
  shop.plant().pieces().supply();
  const std::optional<Config> fitted = shop.setup();
  ASSERT_TRUE(fitted);
  shop.expect_to_win_with(*fitted);
}

class FirstPowerOn : public testing::TestWithParam<std::string> {};

TEST_P(FirstPowerOn, DoctorPassesASoundRobotAndLeavesItsBoardAlone) {
  Workshop shop({}, GetParam());
  shop.plant().pieces().lay_out(game::Board::parse("XO./.X./..O"));
  EXPECT_EQ(shop.doctor(), Faults());
  EXPECT_EQ(shop.count(Verdict::kSkipped), 1) << "Only the board's place takes a person to check.";
  EXPECT_EQ(shop.plant().pieces().board().text(), "XO..X...O");
}

TEST_P(FirstPowerOn, DoctorNamesEachReversedMotorAndOtherPegCountsAndSetupFitsThem) {
  for (const unsigned motor : {1U, 2U, 4U}) {
    Faults faults;
    Workshop shop(miswired(motor, 11, 8, faults), GetParam());
    expect_named_and_fitted(shop, faults);
  }
}

TEST_P(FirstPowerOn, SetupFitsASlowRobot) {
  Config built;
  pegs_of(built).axes[kY].speed_mm_per_s = 60;
  Workshop shop(built, GetParam());
  expect_named_and_fitted(shop, {"y_speed wrong_speed"});
}

TEST_P(FirstPowerOn, DoctorNamesADeadSwitch) {
  Workshop shop({}, GetParam());
  shop.plant().carriage(kX).set_stuck(false);
  shop.plant().carriage(kY).set_stuck(true);
  EXPECT_EQ(shop.doctor(), (Faults{"x_switch no_pegs", "y_switch switch_stuck"}));
  EXPECT_FALSE(shop.setup());
}

INSTANTIATE_TEST_SUITE_P(Devices, FirstPowerOn, testing::ValuesIn(device_names()), test_name);

TEST(Checkup, FindsEveryMixOfReversedMotorsWhateverLiesOnTheTable) {
  Random random(Seed{8});
  for (unsigned round = 0; round < 48; ++round) {
    SCOPED_TRACE(round);
    Faults faults;
    Config built = miswired(round % 8, 8 + random.below(5), 8 + random.below(5), faults);
    if (random.chance(0.5)) built.simulator.visitor_raw = 725;  // Blue on the other side of grey.
    Workshop shop(built, "sim", round);
    if (random.chance(0.5)) shop.plant().pieces().lay_out(game::Board::parse("OX./XO./..X"));
    expect_named_and_fitted(shop, faults);
  }
}

TEST(Checkup, NeverTakesOtherColoursForAReversedMotor) {
  Config built;
  std::swap(built.simulator.robot_raw, built.simulator.visitor_raw);
  for (const bool supplied : {true, false}) {
    Workshop shop(built);
    if (!supplied) shop.plant().pieces().clear_platform();
    EXPECT_EQ(shop.doctor(), Faults());
    EXPECT_FALSE(pegs_of(shop.setup().value()).axes[kY].reversed);
  }
}

TEST(Checkup, WritesNoLengthsForUnevenPegsThatNobodyHasMeasured) {
  Config built;
  pegs_of(built).axes[kX].pegs_mm = {16, 48, 80, 144, 208, 272};
  EXPECT_FALSE(Workshop(built).setup());
}

TEST(Checkup, MovesNothingOnOpenRailsThatItWasToldNothingAbout) {
  Workshop shop;
  shop.builder.answers = {"none"};
  EXPECT_FALSE(shop.setup());
  EXPECT_FALSE(shop.robot.first_powered_ms);
}

TEST(Checkup, DoctorNamesWhatIsBroken) {
  const std::vector<std::pair<std::string, std::function<void(Workshop&)>>> cases{
      {"link link_lost", [](Workshop& shop) { shop.robot.table.set_link_cut(true); }},
      {"battery battery_flat", [](Workshop& shop) { shop.plant().set_battery(6.5); }},
      {"pliers pliers_failed", [](Workshop& shop) { shop.plant().set_pliers_jammed(true); }},
      {"contrast references_alike", [](Workshop& shop) { shop.plant().lighting().dullness = 0.9; }},
      {"contrast patch_not_bare", [](Workshop& shop) { shop.plant().pieces().add({game::Piece::kRobot, {80, 80}}); }},
      {"x_switch pegs_uneven",
       [](Workshop& shop) { shop.robot.once_moving(2200, [&] { shop.plant().carriage(kX).miss_next_peg(); }); }},
      {"x_switch axes_crossed",
       [](Workshop& shop) { shop.robot.once_moving(100, [&] { shop.plant().carriage(kY).push(20); }); }},
  };
  for (const auto& [fault, spoil] : cases) {
    Workshop shop;
    spoil(shop);
    EXPECT_EQ(shop.doctor(), Faults{fault});
  }
}

TEST(Checkup, DoctorTellsSwappedReferencesFromAReversedMotor) {
  Config built;
  std::swap(pegs_of(built).layout.robot_reference, pegs_of(built).layout.visitor_reference);
  EXPECT_EQ(Workshop(built).doctor(), Faults{"references references_swapped"});
}

TEST(Checkup, WithoutALampThePersonTellsTheDirections) {
  Workshop shop;
  shop.plant().lighting().lamp_broken = true;
  EXPECT_EQ(shop.doctor(), (Faults{"lamp sensor_blind", "contrast references_alike"}));
  shop.builder.answers = {"yes", "what?", "y", "n"};
  EXPECT_TRUE(shop.doctor().contains("y_direction motor_reversed"));
  EXPECT_EQ(shop.count(Verdict::kFault), 3);
}

TEST(Checkup, SetupLearnsAnotherLayoutFromThePerson) {
  Config built;
  pegs_of(built).axes[kX] = {.pegs = 12, .first_peg_mm = 40, .reversed = true};
  pegs_of(built).axes[kY] = {.pegs = 11};
  pegs_of(built).layout = {.platform = {2, 1},
                           .robot_reference = {4, 1},
                           .visitor_reference = {6, 1},
                           .empty_reference = {8, 1},
                           .bare_patch = {2, 3},
                           .columns = {5, 7, 9},
                           .rows = {4, 7, 10},
                           .sensor_offset = {2, 0}};
  Workshop shop(built);
  shop.builder.answers = {
      "maybe", "both",   "352mm; 320mm", "n",        "y",                  // The rails and the directions.
      "0 0",   "32,0 0", "96, -64",      "160 -128", "?",     "224 -192",  // Neutral to the empty reference.
      "64 32", "0 0",    "[64, 64]",     "0 0",      "64 96", "0 0",       // Cells 1, 5 and 9, twice each.
      "64 0"};
  const std::optional<Config> fitted = shop.setup();
  ASSERT_TRUE(fitted);
  EXPECT_EQ(shop.count(Verdict::kFault), 0);
  shop.expect_to_win_with(*fitted);
}

TEST(Checkup, SetupGivesNoConfigWhoseLayoutIsBeyondTheRails) {
  Config built;
  pegs_of(built).axes[kY].pegs = 6;
  EXPECT_FALSE(Workshop(built).setup());
}

}  // namespace
}  // namespace ttt::test
