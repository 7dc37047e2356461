#include "exhibition/plotter/game_tracker.hpp"

#include <utility>

#include "base/error_codes.hpp"
#include "controller/narration.hpp"

namespace ttt::exhibition {

GameTracker GameTracker::recall(const JsonValue& saved) {
  const auto expected = controller::Expectation::parse(saved.text("expected"));
  if (!expected) throw bad_input(codes::kBadField, "The field \"expected\" is not the referee's.", "");
  GameTracker tracker(*expected);
  tracker.counted_ = saved.flag("counted");
  tracker.board_ = expected->last.value_or(game::Board()).text();
  return tracker;
}

void GameTracker::remember(JsonObject& saved) const {
  saved.set("expected", expected_.text()).set("counted", counted_);
}

std::optional<game::Outcome> GameTracker::follow(const controller::Expectation& before,
                                                 const controller::TurnResult& so_far,
                                                 std::optional<game::Cell> dropping) {
  if (!so_far.reading) return std::nullopt;
  expected_ = controller::expect_next(before, so_far, dropping);
  board_ = so_far.status == controller::Status::kMoved ? board_after(so_far) : so_far.reading->text();

  const std::optional<game::Board> seen = so_far.reading->board();
  if (seen && !game::outcome(*seen) && !controller::find_objection(before, *seen)) counted_ = false;
  return so_far.outcome && !std::exchange(counted_, true) ? so_far.outcome : std::nullopt;
}

void GameTracker::describe(JsonObject& state) const {
  state.set("board", board_).set("expected", expected_.last ? std::optional(expected_.last->text()) : std::nullopt);
  state.set("robot_to_move", expected_.robot_to_move);
}

}  // namespace ttt::exhibition
