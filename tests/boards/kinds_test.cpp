// These tests cover the list of table kinds, and add a kind that has neither an Uno nor nine cells.

#include <gtest/gtest.h>

#include "boards/ovid/kind.hpp"
#include "controller/config/config.hpp"
#include "exhibition/table/table_exhibit.hpp"
#include "rig/table_rig.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

/// This table only counts how often it has been twisted.
class TwistCounter : public boards::RunningTable {
 public:
  explicit TwistCounter(int twists) : twists_(twists) {}

  void keep_up(game::Strategy& /*strategy*/, double /*speed*/) override {}
  bool act(std::string_view name, const JsonValue& fields) override {
    if (name == "twist") twists_ += fields.whole("times", 1, 3);
    return name == "twist";
  }
  void set_aside() override {}
  [[nodiscard]] std::string situation() const override { return "counting"; }
  void describe(JsonObject& state) const override { state.set("twists", twists_); }

 private:
  int twists_;
};

class CounterKind : public boards::TableKind {
 public:
  static constexpr const char* kName = "counter";

  [[nodiscard]] std::string name() const override { return kName; }
  [[nodiscard]] std::unique_ptr<TableKind> clone() const override { return std::make_unique<CounterKind>(*this); }
  std::vector<Setting> bind_settings() override {
    return {{"counter.twists", &twists, "Where the count begins.", 0, 9}};
  }
  std::unique_ptr<boards::RunningTable> start(boards::TableHost& /*host*/,
                                              boards::TableListener& /*listener*/) const override {
    return std::make_unique<TwistCounter>(twists);
  }
  void examine(boards::TableHost& /*host*/, Checkup& /*checkup*/, const StopFlag& /*stop*/) const override {}
  [[nodiscard]] boards::ReplayedGame replay(const hal::record::Entry& /*entry*/) const override { return {}; }

  int twists = 0;
};

TEST(TableKinds, ACopyOfAConfigHasSettingsOfItsOwn) {
  const controller::Config original = controller::parse_config("[ovid]\nmoves = 'king'", "test");
  controller::Config assigned;
  assigned = original;
  EXPECT_EQ(assigned.tables.get<boards::OvidKind>().settings.moves, "king");
  assigned.tables.get<boards::OvidKind>().settings.moves = "free";
  EXPECT_EQ(original.tables.get<boards::OvidKind>().settings.moves, "king");
}

TEST(TableKinds, AnUnknownNameIsTakenForNoOtherTable) {
  const controller::Config config{.table = "abacus"};
  EXPECT_EQ(config.table_kind(), nullptr);
  rig::TableRig rig(config, 1);
  EXPECT_EQ(error_from([&] { return rig.uno().now(); }).code(), "wrong_table");
}

TEST(TableKinds, AKindWithNoUnoIsConfiguredAndExhibited) {
  controller::Config config{.table = "counter"};
  config.tables.add(std::make_unique<CounterKind>());
  config.tables.get<CounterKind>().twists = 4;

  const std::string text = controller::config_text(config);
  EXPECT_NE(text.find(" or counter.\ntable = \"counter\""), std::string::npos) << text;
  EXPECT_TRUE(text.ends_with("[counter]\n# Where the count begins.\ntwists = 4\n")) << text;

  const auto exhibit = exhibition::make_table_exhibit(config, 1, 1);
  JsonObject state;
  exhibit->describe(state);
  EXPECT_EQ(exhibit->situation(false), "counting");
  EXPECT_EQ(exhibit->situation(true), "idle");
  EXPECT_EQ(exhibit->kind(), "counter");
  EXPECT_EQ(state.text(), R"({"twists":4,"fault":null,"last_fault":null,"games_ended":0})");
}

}  // namespace
}  // namespace ttt::test
