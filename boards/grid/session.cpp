#include "boards/grid/session.hpp"

#include <algorithm>

#include "boards/grid/game_log.hpp"

namespace ttt::boards {

namespace {

constexpr hal::Milliseconds kPause{5};
/// When the host has been held up, a simulated table catches up by at most this, so that no time limit runs out unseen.
constexpr double kLongestLeapMs = 100;

}  // namespace

Session::Session(const GridKind& kind, TableHost& host, MatchListener& listener, Hand hand)
    : table_name_(kind.name()),
      connection_(host.uno()),
      place_log_(host.prepare_recording()),
      listener_(listener),
      loop_(kind.make_game_loop({connection_.link(), *this, host.seed()})),
      hand_(hand) {}

Session::~Session() {
  if (log_) log_->write(end_record(loop_->match()));
}

void Session::step(game::Strategy& strategy) {
  strategy_name_ = strategy.name();
  const int plies = loop_->match().plies();
  loop_->step(strategy);
  if (loop_->match().plies() > plies) show_move(strategy);
  connection_.sleep(kPause);
  if (model() != nullptr) work_hands();
}

void Session::work_hands() {
  // What a tap means depends on the position, so it waits until the referee has seen the one before.
  while (!model()->busy() && !pointed_.empty()) {
    loop_->point_at(pointed_.front(), *model());
    pointed_.pop_front();
  }
  if (!model()->busy()) loop_->assist(*model());
  if (!model()->busy() && hand_ == Hand::kTyping) loop_->put_right(*model());
}

// A strategy that learns from real games sees what it would at the plotter: its own moves, and a game that X has ended.
void Session::show_move(game::Strategy& strategy) const {
  const Match& match = loop_->match();
  if (!loop_->uses_strategy() || &match.rules() != &kTicTacToe) return;
  if (match.board().at(last_cell_) == Piece::kRobot) {
    strategy.witness(match.board().with(last_cell_, Piece::kEmpty), last_cell_);
  } else if (match.outcome()) {
    strategy.witness(match.board(), std::nullopt);
  }
}

void Session::keep_up(game::Strategy& strategy, double speed) {
  if (model() == nullptr) return step(strategy);
  const hal::Milliseconds now = real_.now();
  const auto passed_ms = static_cast<double>((now - std::exchange(kept_up_, now)).count());
  owed_ms_ = std::max(owed_ms_, -kLongestLeapMs) + speed * std::min(passed_ms, kLongestLeapMs);
  while (owed_ms_ > 0) {
    const hal::Milliseconds before = connection_.now();
    step(strategy);
    owed_ms_ -= static_cast<double>((connection_.now() - before).count());
  }
}

bool Session::awaits_player() const { return !model()->busy() && loop_->prompt().code != Prompt::kWait; }

void Session::tap(Cell cell) {
  if (hand_ == Hand::kTyping) {
    model()->tap(cell, loop_->side_at_hand());
  } else if (loop_->prompt().code != Prompt::kMoveForComputer) {
    pointed_.push_back(cell);
  }
}

void Session::restart() {
  pointed_.clear();
  loop_->restart();
}

void Session::set_aside() {
  pointed_.clear();
  loop_->set_aside();
}

void Session::open_log(const Match& match) {
  log_.emplace(place_log_(), hal::record::LogAppender::Length::kOpenEnded);
  const auto strategy = loop_->uses_strategy() ? std::optional(strategy_name_) : std::nullopt;
  log_->write(start_record({table_name_, match.rules().name(), strategy, model() != nullptr}));
}

void Session::moved(const Match& match, const PlayedMove& played) {
  last_cell_ = played.move.to;
  if (place_log_ && !log_) open_log(match);
  if (log_) log_->write(move_record(match, played));
  listener_.moved(match, played);
}

void Session::ended(const Match& match) {
  if (log_) log_->write(end_record(match));
  log_.reset();
  listener_.ended(match);
}

}  // namespace ttt::boards
