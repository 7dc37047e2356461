#include "app/tables/session.hpp"

#include <algorithm>

#include "app/tables/specs.hpp"
#include "boards/game_log.hpp"
#include "hal/record/shelf.hpp"

namespace ttt::app::tables {

namespace {

using Code = boards::Prompt::Code;

constexpr hal::Milliseconds kPause{5};
/// A host that was held up lets the simulated table lose the time, and no mole is missed for it.
constexpr double kLongestLeapMs = 100;
/// Long enough to read what the referee says.
constexpr int kHelperWaitsMs = 1200;

}  // namespace

Session::Session(const controller::Config& config, Connection& connection, boards::Listener& listener, Seed seed)
    : config_(config),
      connection_(connection),
      listener_(listener),
      table_(make_table(config, {connection.link(), *this, seed})) {
  if (config.recorded() && !config.recording.file.empty()) hal::record::require_recordable(config.recording.file);
}

Session::~Session() {
  if (log_) log_->write(boards::end_record(table_->match()));
}

void Session::step(game::Strategy& strategy) {
  strategy_name_ = strategy.name();
  const int plies = table_->match().plies();
  table_->step(strategy);
  if (table_->match().plies() > plies) show_move(strategy);
  connection_.sleep(kPause);
  lend_a_hand();
}

// A strategy that learns from real games sees what it would at the plotter: its own moves, and a game that X has ended.
void Session::show_move(game::Strategy& strategy) const {
  const boards::Match& match = table_->match();
  if (!table_->uses_strategy() || match.rules() != boards::Rules::kTicTacToe) return;
  if (match.board().at(last_cell_) == game::Piece::kRobot) {
    strategy.witness(match.board().with(last_cell_, game::Piece::kEmpty), last_cell_);
  } else if (match.outcome()) {
    strategy.witness(match.board(), std::nullopt);
  }
}

void Session::keep_up(game::Strategy& strategy, double speed) {
  if (connection_.model() == nullptr) return step(strategy);
  const hal::Milliseconds now = real_.now();
  const auto passed_ms = static_cast<double>((now - std::exchange(kept_up_, now)).count());
  owed_ms_ = std::max(owed_ms_, -kLongestLeapMs) + speed * std::min(passed_ms, kLongestLeapMs);
  while (owed_ms_ > 0) {
    const hal::Milliseconds before = connection_.now();
    step(strategy);
    owed_ms_ -= static_cast<double>((connection_.now() - before).count());
  }
}

bool Session::awaits_player() const { return !connection_.model()->busy() && table_->prompt().code != Code::kWait; }

void Session::tap(game::Cell cell) {
  const auto side = table_->two_people() ? table_->match().mover() : std::nullopt;
  connection_.model()->tap(cell, side.value_or(game::Piece::kVisitor));
}

void Session::lend_a_hand() {
  auto* const tokens = dynamic_cast<boards::OvidModel*>(connection_.model());
  const boards::Prompt& prompt = table_->prompt();
  if (tokens == nullptr || tokens->busy() || (!prompt.objects() && prompt.code != Code::kMoveForComputer)) return;
  if (prompt.code != Code::kClearBoard) tokens->pause(kHelperWaitsMs);
  const game::Board& board = table_->match().board();
  tokens->lay_out(prompt.objects() ? board : after(board, *prompt.move));
}

void Session::open_log(const boards::Match& match) {
  const controller::RecordingConfig& recording = config_.recording;
  const auto most_bytes = static_cast<std::uint64_t>(recording.most_mb) * 1'000'000;
  log_.emplace(recording.file.empty() ? hal::record::make_room(hal::record::default_shelf(), most_bytes)
                                      : hal::record::Place{recording.file});
  const auto strategy = table_->uses_strategy() ? std::optional(strategy_name_) : std::nullopt;
  log_->write(boards::start_record({config_.table, match.rules(), strategy, config_.simulated()}));
}

void Session::moved(const boards::Match& match, const boards::Played& played) {
  last_cell_ = played.move.to;
  if (config_.recorded() && !log_) open_log(match);
  if (log_) log_->write(boards::move_record(match, played));
  listener_.moved(match, played);
}

void Session::ended(const boards::Match& match) {
  if (log_) log_->write(boards::end_record(match));
  log_.reset();
  listener_.ended(match);
}

}  // namespace ttt::app::tables
