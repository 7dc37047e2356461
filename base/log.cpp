#include "base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <array>
#include <memory>
#include <mutex>
#include <set>

#include "base/control_characters.hpp"

namespace ttt::log {
namespace {

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("ttt", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
    made.set_pattern("%n: %^%l%$: %v");
    made.set_level(spdlog::level::warn);
    return made;
  }();
  return instance;
}

void write(spdlog::level::level_enum level, std::string_view message) {
  if (!logger().should_log(level)) return;
  const std::string text = without_controls(message, "\n\t");
  logger().log(level, spdlog::string_view_t(text.data(), text.size()));
}

}  // namespace

void set_level(Level level) {
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  logger().set_level(kLevels.at(static_cast<std::size_t>(level)));
}

void show_times() { logger().set_pattern("%Y-%m-%d %T %n: %^%l%$: %v"); }

void debug(std::string_view message) { write(spdlog::level::debug, message); }
void info(std::string_view message) { write(spdlog::level::info, message); }
void warn(std::string_view message) { write(spdlog::level::warn, message); }
void error(std::string_view message) { write(spdlog::level::err, message); }

void warn_once(std::string_view message) {
  constexpr std::size_t kMostRemembered = 10'000;
  static std::mutex mutex;
  static std::set<std::size_t> given;
  const std::scoped_lock lock(mutex);
  if (given.size() == kMostRemembered) given.clear();
  if (given.insert(std::hash<std::string_view>()(message)).second) warn(message);
}

}  // namespace ttt::log
