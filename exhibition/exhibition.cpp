#include "exhibition/exhibition.hpp"

#include <fmt/core.h>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "boards/error_codes.hpp"
#include "exhibition/error_codes.hpp"

namespace ttt::exhibition {
namespace {

constexpr std::chrono::milliseconds kAttendEvery{20};
constexpr std::chrono::milliseconds kLongestAttending{700};
constexpr std::size_t kMostWaiting = 16;

Error busy() {
  return refusal(codes::kBusy, "The robot is still at work.", "Wait until it has parked, or press Stop.");
}
Error stopped() { return refusal(codes::kStopped, "Stop was pressed before this began.", "Ask for it again."); }

}  // namespace

Error unknown_instruction(const Instruction& instruction) {
  return bad_input(codes::kNotFound, fmt::format("This table knows no instruction {}.", quote(instruction.name)),
                   "See docs/api.md for the routes.");
}

JsonObject health_json(const std::optional<Error>& trouble) {
  JsonObject health = JsonObject().set("ok", !trouble);
  if (trouble) health.set("code", trouble->error_code().name()).set("message", trouble->what());
  return health;
}

Exhibition::Exhibition(Exhibit& exhibit, StopFlag& stop, const StrategyFolder& strategies, ExhibitionOptions options)
    : exhibit_(exhibit),
      stop_(stop),
      strategies_(strategies),
      check_(stop, [this] { show(); }),
      options_(std::move(options)),
      file_(options_.state_file),
      book_(file_.path()),
      last_visit_(options_.now()) {
  picked_ = {strategies_.first(), std::nullopt, strategies_.take(strategies_.first())};
  file_.load([this](const JsonValue& saved) { recall(saved); });
  book_.turn_to(LocalTime::of(options_.now()).day);
  save();
  show();
  thread_ = std::thread([this] { work(); });
}

void Exhibition::close() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  stop();
  if (thread_.joinable()) thread_.join();
  broadcast_.close();
}

void Exhibition::recall(const JsonValue& saved) {
  std::vector<DayFigures> days = DayBook::days_in_state(saved);
  const std::string first_strategy = saved.text("first_strategy");
  const ErrorCode reported(saved["reported_trouble"].text_or_empty());
  exhibit_.recall(saved);
  reported_ = reported;
  book_.resume(std::move(days));
  // The operator's pick outlives a restart, but not a change of --strategy or of the config.
  if (first_strategy != strategies_.first()) return;
  try {
    if (saved.has("text") || !saved["strategy"].is(picked_.name)) pick_strategy(saved, "strategy");
  } catch (const Error& error) {
    log::warn(fmt::format("The robot goes back to the strategy {}. {}", quote(picked_.name), error.what()));
  }
}

void Exhibition::pick_strategy(const JsonValue& fields, const std::string& key) {
  PickedStrategy wanted = PickedStrategy::from(fields, key, strategies_);
  wanted.try_out(strategies_);
  picked_ = std::move(wanted);
}

void Exhibition::watch_the_clock() {
  const auto now = options_.now();
  last_visit_ = std::min(last_visit_, now);  // The clock may be put back.
  const bool idle = options_.idle_after.count() > 0 && now - last_visit_ >= options_.idle_after;
  const bool new_day = book_.turn_to(LocalTime::of(now).day);
  if (new_day) {
    ++figures_revision_;
    save();
  }
  if (std::exchange(idle_, idle) != idle || new_day) show();
}

void Exhibition::tally(const std::function<void(DayFigures&, int)>& change) {
  const LocalTime now = LocalTime::of(options_.now());
  book_.turn_to(now.day);
  book_.change_today([&](DayFigures& today) { change(today, now.hour); });
  ++figures_revision_;
  unsaved_ = true;
}

void Exhibition::count(game::Outcome outcome, std::string_view level) {
  tally([&](DayFigures& today, int hour) { today.count(outcome, level.empty() ? picked_.name : level, hour); });
}

void Exhibition::count_between_people(game::Outcome outcome) {
  tally([&](DayFigures& today, int hour) { today.count_between_people(outcome, hour); });
}

void Exhibition::count_abandoned() {
  tally([](DayFigures& today, int /*hour*/) { ++today.abandoned; });
}

void Exhibition::count_refusal(const ErrorCode& code) {
  tally([&](DayFigures& today, int /*hour*/) { ++today.refusals[std::string(code.name())]; });
}

void Exhibition::count_fault(const ErrorCode& code) {
  if (code == reported_) return;  // It has stood since before a restart.
  tally([&](DayFigures& today, int /*hour*/) { ++today.faults[std::string(code.name())]; });
}

void Exhibition::save() {
  JsonObject saved = book_.state_fields().set("strategy", picked_.name).set("first_strategy", strategies_.first());
  if (picked_.draft) picked_.draft->write(saved);
  if (!reported_.empty()) saved.set("reported_trouble", reported_.name());
  exhibit_.remember(saved);
  file_.save(saved);
  unsaved_ = false;
}

void Exhibition::show() {
  const DayFigures today = book_.today();
  const std::optional<Error> trouble = exhibit_.trouble();
  note_health(trouble);
  JsonObject state;
  state.set("kind", exhibit_.kind()).set("busy", activity_.has_value()).set("activity", activity_);
  state.set("situation", exhibit_.situation(idle_)).set("idle", idle_).set("health", health_json(trouble));
  state.set("strategy", picked_.name).set("score", today.score.json()).set("two_people_score", today.two_people_json());
  state.set("saving", file_.trouble().empty()).set("check", check_.json());
  state.set("figures_revision", figures_revision_);
  state.set("draft", picked_.draft ? std::optional(picked_.draft->fingerprint()) : std::nullopt);
  exhibit_.describe(state);
  broadcast_.post_state(state.text());
}

void Exhibition::note_health(const std::optional<Error>& trouble) {
  {
    const std::lock_guard lock(health_mutex_);
    trouble_ = trouble;
  }
  // Every start begins with connecting, which is no news.
  const ErrorCode code = trouble ? trouble->error_code() : ErrorCode();
  if (code == codes::kConnecting || std::exchange(reported_, code) == code) return;
  unsaved_ = true;
  if (options_.on_health) options_.on_health(trouble);
}

std::optional<Error> Exhibition::trouble() const {
  const std::lock_guard lock(health_mutex_);
  return trouble_;
}

Exhibition::Answer Exhibition::instruct(Instruction instruction) {
  std::future<Answer> answer;
  {
    const std::lock_guard lock(mutex_);
    if (closing_) throw stopped();
    if (busy_ || waiting_.size() >= kMostWaiting) throw busy();
    answer = waiting_.emplace_back(Job{std::move(instruction), std::promise<Answer>()}).caller->get_future();
  }
  changed_.notify_all();
  if (answer.wait_for(kLongestAttending) == std::future_status::timeout) {
    // A waiting instruction goes before the table's own work, because connecting can take half a minute, as when an RCX
    // is sent its program.
    const std::lock_guard lock(mutex_);
    if (attending_) stop_.raise();
  }
  return answer.get();
}

void Exhibition::stop() {
  const std::lock_guard lock(mutex_);
  stop_.raise();
  turn_away_waiting(stopped());
  changed_.notify_all();
}

bool Exhibition::await_rest(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, patience, [this] { return !busy_; });
}

void Exhibition::turn_away_waiting(const Error& error) {
  for (Job& job : waiting_) job.caller->set_exception(std::make_exception_ptr(error));
  waiting_.clear();
}

void Exhibition::begin() {
  {
    const std::lock_guard lock(mutex_);
    busy_ = true;
    turn_away_waiting(busy());
  }
  activity_ = job_->instruction.name;
  show();
  if (job_->caller) std::exchange(job_->caller, std::nullopt)->set_value(Answer::kStarted);
}

bool Exhibition::take_job() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, kAttendEvery, [this] { return closing_ || !waiting_.empty(); });
  if (closing_) return false;
  // The flag is cleared under the lock, so that a Stop either has dropped this job or will find it running.
  stop_.clear();
  job_.reset();
  attending_ = waiting_.empty();
  if (!waiting_.empty()) {
    job_ = std::move(waiting_.front());
    waiting_.pop_front();
  }
  return true;
}

void Exhibition::examine(Checkup& checkup) {
  checkup.attempt("strategy", [&] {
    picked_.try_out(strategies_);
    checkup.pass("strategy", fmt::format("{} is ready to play.", picked_.name));
  });
  if (!file_.trouble().empty()) checkup.fail("saving", fault(codes::kFileUnwritable, file_.trouble(), ""));
  exhibit_.examine(checkup, *this, stop_);
}

void Exhibition::carry_out(const Instruction& instruction) {
  if (instruction.name == "strategy") {
    pick_strategy(instruction.fields, "name");
  } else if (instruction.name == "check") {
    check_.run([this] { begin(); }, [this](Checkup& checkup) { examine(checkup); });
  } else {
    exhibit_.carry_out(instruction, *this);
  }
}

void Exhibition::do_job() {
  idle_ = false;
  std::exception_ptr failure;
  try {
    carry_out(job_->instruction);
  } catch (const std::exception& error) {
    failure = std::current_exception();
    if (!job_->caller) log::error(error.what());
  }
  activity_.reset();
  note_visitor();
  save();
  {
    // One lock covers both changes, so that the state shows the table at rest exactly when instructions are accepted.
    const std::lock_guard lock(mutex_);
    busy_ = false;
    show();
  }
  changed_.notify_all();
  if (job_->caller) failure ? job_->caller->set_exception(failure) : job_->caller->set_value(Answer::kDone);
}

void Exhibition::poll() {
  std::optional<Instruction> pressed;
  try {
    pressed = exhibit_.poll(*this);
  } catch (const std::exception& error) {
    log::error(error.what());
  }
  if (unsaved_) {
    save();
    show();
  }
  const std::lock_guard lock(mutex_);
  attending_ = false;
  if (pressed && !stop_.raised()) job_ = {std::move(*pressed)};
}

void Exhibition::work() {
  while (take_job()) {
    watch_the_clock();
    if (!job_) poll();
    if (job_) do_job();
  }
}

}  // namespace ttt::exhibition
