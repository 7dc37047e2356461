#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "hal/link/transport.hpp"

namespace ttt::hal::spike {

/// MicroPython's prompt, used as a person at a terminal would use it.
class Repl {
 public:
  static constexpr std::string_view kPrompt = ">>> ";

  Repl(Transport& transport, Clock& clock) : transport_(transport), clock_(clock) {}

  void open();
  /// Ends whatever runs on the hub, and returns whether the prompt came.
  [[nodiscard]] bool interrupt();
  /// Does the same from any state, and waits until the hub is silent. Throws `link_lost` or `wrong_device`.
  void recover();
  /// Runs source text from the hub's memory, and returns what it printed. Returns nothing if the echo was damaged, in
  /// which case nothing has run.
  [[nodiscard]] std::optional<std::string> paste(std::span<const std::string> lines);

  void type(std::string_view text);
  /// Returns what the hub has written up to and including the first of `ends`, or nothing if none comes in time.
  [[nodiscard]] std::optional<std::string> read_until(std::initializer_list<std::string_view> ends, Milliseconds limit);

 private:
  void discard_input(Milliseconds quiet);

  Transport& transport_;
  Clock& clock_;
  std::string unread_;
};

}  // namespace ttt::hal::spike
