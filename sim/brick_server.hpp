#pragma once

#include <functional>

#include "sim/pseudo_terminal.hpp"
#include "sim/wire.hpp"

namespace ttt::sim {

/// Puts an emulated brick on a pseudo-terminal, in real time and behind its link's delays. It knows nothing of what
/// the brick is wired to.
class BrickServer {
 public:
  /// `each_millisecond` moves whatever the brick works, just before the brick's own tick. `real` sets the pace.
  BrickServer(const WireSpec& spec, Brick& brick, Seed seed, hal::Clock& real, std::function<void()> each_millisecond);

  [[nodiscard]] const std::string& path() const { return terminal_.path(); }

  /// Sleeps for a few milliseconds, lets as many pass for the brick, and carries bytes both ways. Call it in a loop.
  /// Returns whether a new client has opened the port.
  bool serve_a_moment();

 private:
  void catch_up();

  hal::Clock& real_;
  std::function<void()> each_millisecond_;
  double byte_ms_;
  PseudoTerminal terminal_;
  Wire wire_;
  hal::Milliseconds served_until_;
  double backlog_ms_ = 0;  // How long the wire needs for the bytes that it has been given.
};

}  // namespace ttt::sim
