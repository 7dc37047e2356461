#include "app/script_options.hpp"

#include "app/console.hpp"
#include "app/signals.hpp"
#include "exhibition/classroom/report_pages.hpp"
#include "game/arena.hpp"
#include "game/prints.hpp"

namespace ttt::app {

void ScriptOptions::add_to(Command& command) {
  command.text("--config", "FILE", robot.config, "The robot's config, for its strategy and time limit");
  robot.add_time_limit(command);
}

game::StrategyOptions ScriptOptions::for_strategies() const {
  return game::first_prints({.time_limit = std::chrono::milliseconds(robot.load_any_table().strategy_time_limit_ms)});
}

game::StrategyOptions ScriptOptions::for_many() const {
  return {.time_limit = for_strategies().time_limit, .stop = &stop_on_signals()};
}

std::vector<std::string> ScriptOptions::prepare_report(const std::vector<std::string>& named,
                                                       std::vector<std::string> entries) const {
  entries.push_back(robot.config.value_or(""));
  if (report) exhibition::check_report_path(*report, entries);
  return game::warn_of_files_passed_over(named);
}

int report_fault(const Error& error, const std::string& strategy, bool json) {
  if (!json || error.kind() != Error::Kind::kFault) throw Error(error);
  say(JsonObject()
          .set("status", "fault")
          .set("strategy", strategy)
          .set("code", error.error_code().name())
          .set("message", error.what()));
  return static_cast<int>(error.kind());
}

}  // namespace ttt::app
