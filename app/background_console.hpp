#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/line_splitter.hpp"

namespace ttt::app {

/// Standard input and output for a program that must never wait for them. It may run as a background job, and its
/// input may end, and its output may go unread or be closed.
class BackgroundConsole {
 public:
  BackgroundConsole();

  /// Returns the lines that have come in since the last call, trimmed. Empty lines are left out.
  [[nodiscard]] std::vector<std::string> take_lines();
  /// Writes a line to standard output, or drops it if the output has no room for it.
  static void say(std::string_view line);

 private:
  LineSplitter input_;
  bool ended_ = false;
};

}  // namespace ttt::app
