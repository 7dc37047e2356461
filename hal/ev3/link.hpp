#pragma once

#include <optional>

#include "base/stop.hpp"
#include "hal/ev3/frames.hpp"

namespace ttt::hal::ev3 {

/// Commands and their replies, over Bluetooth or USB. Nothing is ever sent twice: a lost command is the caller's
/// business.
class Link {
 public:
  /// A command whose reply is still to come.
  struct Ticket {
    std::uint16_t counter;
    int globals;
  };

  Link(Transport& transport, Clock& clock) : transport_(transport), clock_(clock) {}

  /// Opens the port afresh, which is the only way to make the brick forget half a frame.
  void reopen();
  [[nodiscard]] bool is_usb() const { return transport_.kind() == Transport::Kind::kHidraw; }
  /// Whether any byte has arrived since the port was opened.
  [[nodiscard]] bool heard_anything() const { return heard_anything_; }

  Ticket send(const Command& command);
  /// Nothing if the reply is overdue, or as soon as `stop` is raised. Replies to earlier tickets are lost.
  [[nodiscard]] std::optional<Reply> receive(Ticket ticket, const StopFlag* stop = nullptr);

 private:
  Transport& transport_;
  Clock& clock_;
  ReplyFinder replies_;
  unsigned sent_ = 0;
  bool heard_anything_ = false;
  Milliseconds last_traffic_{0};
};

}  // namespace ttt::hal::ev3
