#include "hal/ev3/link.hpp"

namespace ttt::hal::ev3 {
namespace {

/// The slowest command waits up to 1,200 ms for a sensor to change its mode.
constexpr Milliseconds kPatience{1500};
constexpr Milliseconds kStopPoll{10};
/// The brick keeps one USB report, and looks for it every 2 ms. It must have taken one before the next arrives.
constexpr Milliseconds kUsbPause{8};

/// The top bit of the low byte is always set. If a byte of a frame's length is lost, that byte takes its place, and the
/// brick waits for a huge frame where it would otherwise run scraps of code.
std::uint16_t counter_for(unsigned number) {
  return static_cast<std::uint16_t>((number >> 7U) << 8U | 0x80U | (number & 0x7FU));
}

}  // namespace

void Link::reopen() {
  replies_.clear();
  heard_anything_ = false;
  transport_.open({});
}

Link::Ticket Link::send(const Command& command) {
  const Ticket ticket{counter_for(sent_++), command.globals};
  const Bytes bytes = frame(ticket.counter, command);
  const Milliseconds too_soon = last_traffic_ + kUsbPause - clock_.now();
  if (is_usb() && too_soon > Milliseconds(0)) clock_.sleep(too_soon);
  transport_.write(is_usb() ? usb_report(bytes) : bytes);
  last_traffic_ = clock_.now();
  return ticket;
}

std::optional<Reply> Link::receive(Ticket ticket, const StopFlag* stop) {
  const Milliseconds deadline = clock_.now() + kPatience;
  for (bool overdue = false;;) {
    if (std::optional<Reply> reply = replies_.take(ticket.counter, ticket.globals)) return reply;
    if (overdue || (stop != nullptr && stop->raised())) return std::nullopt;
    // One more read after the deadline, in case it was this process that was held up.
    overdue = clock_.now() >= deadline;
    const Bytes bytes = transport_.read(kStopPoll);
    if (bytes.empty()) continue;
    heard_anything_ = true;
    last_traffic_ = clock_.now();
    is_usb() ? replies_.add_reports(bytes) : replies_.add_stream(bytes);
  }
}

}  // namespace ttt::hal::ev3
