#include "exhibition/plotter/game_tracker.hpp"

#include <utility>

#include "base/error_codes.hpp"
#include "controller/narration.hpp"

namespace ttt::exhibition {
namespace {

bool has_robots_piece(const game::Board& board) { return !board.cells(game::Piece::kRobot).empty(); }

bool is_fair(const controller::Expectation& expected, const game::Board& board) {
  return game::is_possible(board) && !controller::find_objection(expected, board);
}

}  // namespace

GameTracker GameTracker::recall(const JsonValue& saved) {
  const auto expected = controller::Expectation::parse(saved.text("expected"));
  if (!expected) throw bad_input(codes::kBadField, "The field \"expected\" is not the referee's.", "");
  const game::Board last = expected->last.value_or(game::Board());
  GameTracker tracker(*expected);
  tracker.counted_ = saved.flag("counted");
  tracker.in_play_ = saved.has("in_play") ? saved.flag("in_play") : !tracker.counted_ && has_robots_piece(last);
  tracker.board_ = last.text();
  return tracker;
}

void GameTracker::remember(JsonObject& saved) const {
  saved.set("expected", expected_.text()).set("counted", counted_).set("in_play", in_play_);
}

std::optional<game::Board> GameTracker::last_seen() const {
  if (expected_.maybe_dropped || board_.find('?') != std::string::npos) return std::nullopt;
  return game::Board::parse(board_);
}

void GameTracker::accept_any_board() {
  expected_ = {};
  before_clearing_.reset();
}

void GameTracker::follow(const controller::Expectation& before, const controller::TurnResult& so_far,
                         std::optional<game::Cell> dropping, ExhibitHost& host) {
  if (!so_far.reading) return;
  expected_ = controller::expect_next(before, so_far, dropping);
  before_clearing_.reset();
  board_ = so_far.status == controller::Status::kMoved ? board_after(so_far) : so_far.reading->text();

  if (const auto seen = so_far.reading->board(); seen && !game::outcome(*seen) && is_fair(before, *seen)) {
    counted_ = false;
    if (!has_robots_piece(*seen) && std::exchange(in_play_, false)) host.count_abandoned();
  }
  if (!counted_ && expected_.last && has_robots_piece(*expected_.last)) in_play_ = true;
  if (so_far.outcome) count(*so_far.outcome, host);
}

void GameTracker::count(game::Outcome outcome, ExhibitHost& host) {
  in_play_ = false;
  if (!std::exchange(counted_, true)) host.count(outcome);
}

void GameTracker::follow_hand(const game::Board& table) {
  if (table == game::Board() && expected_.last && !before_clearing_) {
    before_clearing_ = std::exchange(expected_, {game::Board()});
  } else if (has_robots_piece(table) && before_clearing_) {
    expected_ = *std::exchange(before_clearing_, std::nullopt);
  }
}

void GameTracker::count_unseen_end(const game::Board& table, ExhibitHost& host) {
  const std::optional<game::Outcome> outcome = game::outcome(table);
  if (counted_ || !outcome || !expected_.last || !is_fair(expected_, table)) return;
  expected_ = {table};
  host.strategy().witness(table, std::nullopt);
  count(*outcome, host);
}

void GameTracker::describe(JsonObject& state) const {
  state.set("board", board_).set("expected", expected_.last ? std::optional(expected_.last->text()) : std::nullopt);
  state.set("robot_to_move", expected_.robot_to_move);
}

}  // namespace ttt::exhibition
