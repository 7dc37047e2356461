#include "app/script_options.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cmath>
#include <memory>

#include "app/console.hpp"
#include "controller/config/config.hpp"

namespace ttt::app {
namespace {

controller::Config read(const std::optional<std::string>& path) {
  return path ? controller::load_config(*path) : controller::Config();
}

}  // namespace

void ScriptOptions::add_to(Command& command) {
  command.text("--config", "FILE", config, "The robot's config, for its strategy and time limit");
  command.number("--time-limit", time_limit_s, 0.01, 600, "Seconds that a script may think about one move (2)");
}

std::string ScriptOptions::configured_strategy() const { return read(config).strategy; }

game::StrategyOptions ScriptOptions::for_strategies() const {
  constexpr long long kMostLines = 40;
  const int configured_ms = read(config).strategy_time_limit_ms;
  game::StrategyOptions options;
  options.time_limit = std::chrono::milliseconds(time_limit_s > 0 ? std::lround(time_limit_s * 1000) : configured_ms);
  options.on_print = [shown = std::make_shared<std::atomic<long long>>(0)](std::string_view line) {
    const long long before = (*shown)++;
    if (before < kMostLines) fmt::print(stderr, "{}\n", line);
    if (before == kMostLines)
      fmt::print(stderr, "(Further prints are left out. `ttt move BOARD` shows one board's.)\n");
  };
  return options;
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
