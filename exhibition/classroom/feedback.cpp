#include "exhibition/classroom/feedback.hpp"

#include <fmt/core.h>

#include <mutex>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "base/parallel.hpp"
#include "exhibition/classroom/audit_report.hpp"
#include "game/answer_table.hpp"
#include "game/error_codes.hpp"
#include "game/prints.hpp"

namespace ttt::exhibition {

std::string Feedback::verdict() const {
  if (problem && problem->error_code() == codes::kStrategyTimeout) return "it ran out of time";
  if (!audit) return "it does not work yet";
  const std::size_t mistakes = audit->mistakes.size();
  return fmt::format("{} mistake{}; it {}", mistakes, mistakes == 1 ? "" : "s",
                     audit->can_lose() ? "can lose" : "never loses");
}

JsonObject Feedback::json() const {
  if (audit) return audit_json(name, *audit);
  JsonObject object;
  object.set("status", "fault").set("strategy", name);
  if (problem) object.set("code", problem->error_code().name()).set("message", problem->what());
  return object;
}

int Feedback::exit_status() const {
  if (problem) return static_cast<int>(problem->kind());
  return audit && !audit->mistakes.empty() ? 1 : 0;
}

Feedback feedback_on(const std::string& named, const game::StrategyOptions& options, Seed seed) {
  constexpr std::size_t kMostKept = 40;
  Feedback feedback{.name = named};
  const auto keep = [&](std::string_view line) {
    if (feedback.printed.size() < kMostKept) feedback.printed.emplace_back(line);
  };
  game::StrategyOptions listening = options;
  listening.on_print = [&](std::string_view line) {
    keep(line);
    if (options.on_print) options.on_print(line);
  };
  listening.on_warning = [&](std::string_view warning) {
    keep(warning);
    log::warn_once(warning);
  };
  try {
    const std::unique_ptr<game::Strategy> strategy = game::make_strategy(named, listening);
    feedback.name = strategy->name();
    if (const auto* const table = dynamic_cast<game::AnswerTable*>(strategy.get())) {
      for (const std::string& line : table->printed()) listening.on_print(line);
    }
    feedback.audit = game::audit(*strategy, {.seed = seed, .stop = options.stop});
  } catch (const Error& error) {
    feedback.problem = error;
  }
  return feedback;
}

std::vector<Feedback> feedback_on_each(const std::vector<std::string>& named, const game::StrategyOptions& options,
                                       Seed seed, const std::function<void(const Feedback&)>& on_done) {
  std::vector<std::optional<Feedback>> slots(named.size());
  std::vector<Feedback> finished;
  std::size_t next = 0;
  std::mutex mutex;
  for_each_in_parallel(named.size(), [&](std::size_t at) {
    const bool stopped = options.stop != nullptr && options.stop->raised();
    Feedback feedback = stopped ? Feedback() : feedback_on(named[at], game::signed_prints(options, named[at]), seed);
    const std::scoped_lock lock(mutex);
    slots[at] = std::move(feedback);
    for (; next < slots.size() && slots[next]; ++next) {
      Feedback& done = *slots[next];
      if (done.audit || (done.problem && done.problem->error_code() != codes::kStopped)) {
        on_done(finished.emplace_back(std::move(done)));
      }
    }
  });
  return finished;
}

}  // namespace ttt::exhibition
