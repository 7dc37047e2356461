#pragma once

#include <string_view>

/// These functions write diagnostics to standard error. Only they use spdlog, whose headers are slow to compile.
namespace ttt::log {

enum class Level { kDebug, kInfo, kWarning, kError };

/// Sets the lowest level that is written. It starts at kWarning.
void set_level(Level level);

/// From now on each line begins with the local date and time.
void show_times();

void debug(std::string_view message);
void info(std::string_view message);
void warn(std::string_view message);
/// Warns unless the same words were given before, as for a file that is read again for every turn.
void warn_once(std::string_view message);
void error(std::string_view message);

}  // namespace ttt::log
