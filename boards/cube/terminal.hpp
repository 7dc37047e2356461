#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/stop.hpp"
#include "boards/cube/settings.hpp"
#include "boards/table_kind.hpp"

namespace ttt::boards::cube {

struct TerminalOptions {
  /// The lines are read from this descriptor.
  int input = 0;
  std::function<void(std::string_view line)> say;
  bool json = false;
  double speed = 1;
  /// Unless this is empty, the net is saved there at the end.
  std::string shot;
};

/// Runs the cube until its input ends or `stop` is raised. Returns the exit status: 4 if a module of the last game has
/// stopped, or else 2 if a line made no sense, or else 0.
[[nodiscard]] int run_in_terminal(const CubeSettings& settings, TableHost& host, const TerminalOptions& options,
                                  const StopFlag& stop);

}  // namespace ttt::boards::cube
