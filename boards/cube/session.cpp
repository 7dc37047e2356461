#include "boards/cube/session.hpp"

#include <algorithm>
#include <utility>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "boards/cube/error_codes.hpp"
#include "boards/cube/picture_folder.hpp"
#include "boards/error_codes.hpp"

namespace ttt::boards::cube {
namespace {

constexpr std::size_t kMostQueuedTwists = 8;
constexpr int kBeatsBetweenLooksAtFile = 25;

}  // namespace

Session::Session(const CubeSettings& settings, std::optional<Script> script, Seed seed,
                 std::function<hal::record::LogLocation()> place_log, SessionListener& listener)
    : settings_(settings),
      seed_(seed),
      place_log_(std::move(place_log)),
      listener_(listener),
      script_(std::move(script)),
      emulator_({settings.port, settings.module_port}, script_.has_value(), load_pictures(settings.pictures)) {
  new_game(settings.level);
}

void Session::give_up() {
  log_.reset();
  if (std::exchange(played_, false) && !end_announced_) listener_.ended(*game_);
}

void Session::new_game(int level) {
  const Seed seed = games_ == 0 ? seed_ : derive_seed(seed_, games_) % (1ULL << 53U);
  ++games_;
  begin({script_, level, seed, settings_.twist_ms / static_cast<int>(kBeat.count())});
}

void Session::begin(GameSetup setup) {
  give_up();
  queue_.clear();
  unannounced_.reset();
  way_back_.clear();
  end_announced_ = false;
  failures_announced_ = 0;
  // The old game's processes must be gone before the new ones take their sockets.
  if (game_) game_->end_modules();
  game_ = std::make_unique<Game>(emulator_, std::move(setup), [this](std::size_t module, std::string_view line) {
    listener_.printed(module, line);
  });
  listener_.began(*game_);
  pass_on_news();
}

void Session::next_game() {
  const bool won = game_->outcome() && game_->outcome() != game::Outcome::kRobot;
  new_game(std::min(game_->setup().level + (won ? 1 : 0), kHighestLevel));
}

void Session::change_script(Script script) {
  if (!script_) {
    throw bad_input(codes::kBadCall, "The modules are external, so they choose the game themselves.",
                    "Set cube.modules to own.");
  }
  script_ = std::move(script);
  new_game(settings_.level);
}

void Session::require_unfinished() const {
  if (game_->outcome()) throw refusal(codes::kCubeGameOver, "This game is over.", "Begin a new one.");
}

void Session::twist(Twist twist) {
  require_unfinished();
  if (queue_.size() == kMostQueuedTwists) throw refusal(codes::kBusy, "The cube is still turning.", "Wait a moment.");
  queue_.push_back(twist);
  way_back_.clear();
  begin_queued_twist();
}

std::vector<Twist> Session::hint() {
  require_unfinished();
  if (!queue_.empty()) throw refusal(codes::kBusy, "The cube is still turning.", "Wait a moment.");
  way_back_ = game_->hint();
  if (GameLog* const kept = log()) kept->hint(way_back_.front());
  return way_back_;
}

void Session::beat() {
  game_->beat();
  pass_on_news();
  begin_queued_twist();
  if (game_->beats() % kBeatsBetweenLooksAtFile == 0) reload_if_saved();
}

void Session::begin_queued_twist() {
  if (queue_.empty() || unannounced_) return;
  const Twist twist = queue_.front();
  queue_.pop_front();
  unannounced_ = twist;
  played_ = true;
  if (GameLog* const kept = log()) kept->twist(twist);
  game_->twist(twist);
  pass_on_news();
}

void Session::pass_on_news() {
  for (const Problem& problem : game_->problems(std::exchange(failures_announced_, game_->modules_stopped()))) {
    listener_.stopped(problem);
  }
  const bool ends = game_->outcome() && !end_announced_;
  if (unannounced_ && (game_->settled() || (ends && !game_->turning()))) {
    listener_.twisted(*game_, *unannounced_);
    unannounced_.reset();
  }
  if (!ends) return;
  end_announced_ = true;
  queue_.clear();
  log_.reset();
  listener_.ended(*game_);
}

void Session::reload_if_saved() {
  if (!script_ || script_->path.empty()) return;
  std::optional<Script> saved;
  try {
    saved = load_script(script_->path);
  } catch (const Error& error) {
    log::warn_once(std::string(error.what()) + " The cube goes on with the game as it was.");
  }
  // An editor may empty the file before it writes the new text.
  if (!saved || saved->text.empty() || saved->text == script_->text) return;
  script_->text = std::move(saved->text);
  new_game(game_->setup().level);
}

GameLog* Session::log() {
  if (!log_ && place_log_) log_.emplace(place_log_(), *game_);
  return log_ ? &*log_ : nullptr;
}

}  // namespace ttt::boards::cube
