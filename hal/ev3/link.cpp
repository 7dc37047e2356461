#include "hal/ev3/link.hpp"

#include <algorithm>

namespace ttt::hal::ev3 {
namespace {

/// The slowest command waits up to 1,200 ms for a sensor to change its mode.
constexpr Milliseconds kReplyTimeout{1500};
constexpr Milliseconds kStopPoll{10};
/// The brick keeps one USB report, and the next overwrites it. It is taken to have read a report this long after it
/// was sent, or after the command before it ended.
constexpr Milliseconds kUsbPause{50};

/// The top bit of the low byte is always set. If a byte of a frame's length is lost, that byte takes its place, and the
/// brick waits for a huge frame where it would otherwise run scraps of code.
std::uint16_t counter_for(unsigned number) {
  return static_cast<std::uint16_t>((number >> 7U) << 8U | 0x80U | (number & 0x7FU));
}

}  // namespace

void Link::reopen() {
  replies_.clear();
  heard_anything_ = false;
  unanswered_.reset();
  transport_.open({});
}

std::optional<std::size_t> Link::measure_usb_report() {
  if (!receive(send({.code = Assembler().emit(Op::kNop).code()}, kShortReport))) return std::nullopt;
  return last_read_size_;
}

Link::PendingReply Link::send(const Command& command, std::size_t report_size) {
  const PendingReply pending{counter_for(sent_++), command.globals};
  const Bytes bytes = frame(pending.counter, command);
  if (is_usb()) wait_until_usb_report_is_read();
  transport_.write(is_usb() ? usb_report(bytes, report_size) : bytes);
  unanswered_ = pending.counter;
  last_traffic_ = clock_.now();
  return pending;
}

void Link::wait_until_usb_report_is_read() {
  // The reply to the command before restarts the pause. The limit is for a device that never stops sending.
  const Milliseconds limit = clock_.now() + 2 * kUsbPause;
  while (unanswered_) {
    const Milliseconds left = std::min(last_traffic_ + kUsbPause, limit) - clock_.now();
    if (left <= Milliseconds(0)) return;
    read_some(left);
  }
}

void Link::read_some(Milliseconds timeout) {
  const Bytes bytes = transport_.read(timeout);
  if (bytes.empty()) return;
  heard_anything_ = true;
  last_traffic_ = clock_.now();
  last_read_size_ = bytes.size();
  if (!is_usb()) {
    replies_.add_stream(bytes);
    return;
  }
  replies_.add_reports(bytes);
  if (bytes.size() >= kReplyHeader && word_at(std::span(bytes).subspan(2)) == unanswered_) unanswered_.reset();
}

std::optional<Reply> Link::receive(PendingReply pending, const StopFlag* stop) {
  const Milliseconds deadline = clock_.now() + kReplyTimeout;
  for (bool overdue = false;;) {
    if (std::optional<Reply> reply = replies_.take(pending.counter, pending.globals)) return reply;
    if (overdue || (stop != nullptr && stop->raised())) return std::nullopt;
    // One more read is made after the deadline, in case it was this process that was held up.
    overdue = clock_.now() >= deadline;
    read_some(kStopPoll);
  }
}

}  // namespace ttt::hal::ev3
