#pragma once

#include "hal/spike/protocol.hpp"
#include "hal/spike/repl.hpp"

namespace ttt::hal::spike {

/// Makes calls to the hub's program, and pastes that in whenever the hub lacks it.
class Link {
 public:
  Link(Transport& transport, Clock& clock) : repl_(transport, clock) {}

  /// Opens the port if need be, stops whatever an earlier host left running, and returns the reply to kHello.
  [[nodiscard]] Reply connect();
  [[nodiscard]] bool connected() const { return connected_; }

  /// Runs the call at most once. If the hub has restarted, it gets its program again and the reply is kInterrupted.
  [[nodiscard]] Reply call(Call call, const Fields& arguments = {});

 private:
  enum class HubState { kUnknown, kReturning, kWatchingButtons };

  [[nodiscard]] Reply greet();
  void install();
  /// Returns nothing if the hub does not have the program.
  [[nodiscard]] std::optional<Reply> exchange(Call call, const Fields& arguments);
  void reach_prompt();
  /// Appends to `printed` whatever else the hub writes.
  [[nodiscard]] std::optional<Reply> await_reply(std::string& printed);

  Repl repl_;
  HubState state_ = HubState::kUnknown;
  bool connected_ = false;
  int number_ = 0;
};

}  // namespace ttt::hal::spike
