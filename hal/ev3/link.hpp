#pragma once

#include <optional>

#include "base/stop.hpp"
#include "hal/ev3/frames.hpp"

namespace ttt::hal::ev3 {

/// Carries commands and their replies over Bluetooth or USB. Nothing is ever sent twice, so the caller must deal with
/// a lost command.
class Link {
 public:
  /// A command whose reply is still to come.
  struct PendingReply {
    std::uint16_t counter;
    int globals;
  };

  Link(Transport& transport, Clock& clock) : transport_(transport), clock_(clock) {}

  /// Opens the port afresh, which is the only way to make the brick forget half a frame.
  void reopen();
  [[nodiscard]] bool is_usb() const { return transport_.kind() == Transport::Kind::kHidraw; }
  /// Returns whether any byte has arrived since the port was opened.
  [[nodiscard]] bool heard_anything() const { return heard_anything_; }

  /// Asks the brick how long its USB reports are, with a command that fits either size. Returns nothing if the brick
  /// does not answer.
  [[nodiscard]] std::optional<std::size_t> measure_usb_report();

  /// On USB, this first gives the brick time to read the command before.
  PendingReply send(const Command& command, std::size_t report_size = kLargestFrame);
  /// Returns nothing if the reply is overdue, or as soon as `stop` is raised. Replies to earlier commands are lost.
  [[nodiscard]] std::optional<Reply> receive(PendingReply pending, const StopFlag* stop = nullptr);

 private:
  void wait_until_usb_report_is_read();
  void read_some(Milliseconds timeout);

  Transport& transport_;
  Clock& clock_;
  ReplyFinder replies_;
  unsigned sent_ = 0;
  bool heard_anything_ = false;
  /// The counter of the last command, until its reply has come over USB.
  std::optional<std::uint16_t> unanswered_;
  std::size_t last_read_size_ = 0;
  Milliseconds last_traffic_{0};
};

}  // namespace ttt::hal::ev3
