#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "controller/checkup/plotter.hpp"
#include "evaluation/builder.hpp"
#include "motion/topics.hpp"
#include "tests/turn/turn_fixture.hpp"

namespace ttt::test {

inline sim::PlantSpec plant_with(const sim::LightSpec& light) {
  sim::PlantSpec spec;
  spec.light = light;
  return spec;
}

/// Runs one checkup on a simulated robot, with a builder who answers.
class LightWorkshop : private evaluation::Builder {
 public:
  explicit LightWorkshop(const sim::PlantSpec& spec)
      : LightWorkshop(std::make_unique<TurnFixture>(".........", 5, controller::Config(), spec)) {}

  sim::Plant& plant() { return fixture_->plant(); }

  /// Returns the config as it reads back from its file.
  controller::Config setup(const controller::Config& start = {}) {
    const controller::Config fitted = controller::fit_plotter(checkup_, fixture_->rig.hardware(), start).value();
    return controller::parse_config(controller::config_text(fitted), "fitted");
  }

  /// Returns each fault as its check and its code.
  std::set<std::string> doctor(const controller::Config& config = {}) {
    controller::examine_plotter(checkup_, fixture_->rig.hardware(), config);
    return faults();
  }

  [[nodiscard]] std::set<std::string> faults() const {
    std::set<std::string> found;
    for (const Finding& one : checkup_.findings()) {
      if (one.verdict == Verdict::kFault) found.insert(one.check + " " + std::string(one.code.name()));
    }
    return found;
  }

  [[nodiscard]] bool gave(std::string_view code) const {
    return std::ranges::any_of(checkup_.findings(), [&](const Finding& one) { return one.code.name() == code; });
  }

  [[nodiscard]] Finding finding(const std::string& check) const {
    const auto found = std::ranges::find(checkup_.findings(), check, &Finding::check);
    return found == checkup_.findings().end() ? Finding{"missing", Verdict::kFault} : *found;
  }

  /// The builder does nothing when asked to shade the sensor, and gives this answer.
  void answer_shade_with(const std::optional<std::string>& answer) { lazy_answer_.emplace(answer); }

 private:
  explicit LightWorkshop(std::unique_ptr<TurnFixture> fixture)
      : Builder(fixture->table().world(), 7), fixture_(std::move(fixture)), checkup_(*this) {}

  std::optional<std::string> ask_about(std::string_view topic, std::string_view question) override {
    return lazy_answer_ && topic == motion::topics::kShadeSensor ? *lazy_answer_ : Builder::ask_about(topic, question);
  }

  std::unique_ptr<TurnFixture> fixture_;
  Checkup checkup_;
  std::optional<std::optional<std::string>> lazy_answer_;
};

/// Expects whatever the turn says of the board and of its move to be true of the table.
inline controller::TurnResult expect_no_false_claim(TurnFixture& fixture) {
  const game::Board before = fixture.plant().pieces().board();
  controller::TurnResult result = fixture.press_run();
  if (result.reading && result.reading->board()) {
    EXPECT_EQ(result.reading->text(), before.text());
  }
  if (result.status == controller::Status::kMoved) {
    EXPECT_EQ(fixture.pieces(), before.with(*result.move, game::Piece::kRobot).text());
  }
  return result;
}

}  // namespace ttt::test
