#include "hal/rcx/link.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "hal/error_codes.hpp"
#include "hal/rcx/error_codes.hpp"
#include "hal/rcx/frame.hpp"

namespace ttt::hal::rcx {
namespace {

/// This allows for the brick's turnaround, a USB adapter's delay and a busy host. It is also the pause
/// of more than 30 ms that makes the brick drop a damaged frame.
constexpr int kGraceMs = 90;
/// The USB tower's driver wakes nobody when it releases a reply, so one long wait would always run to its end.
constexpr Milliseconds kUsbPollSlice{5};
/// This holds the longest request's echo and its reply. Another device on the port may send without end.
constexpr std::size_t kMostReceived = 512;
constexpr int kFewTries = 3;

/// A longer exchange is more often damaged. With 1% of bytes spoilt, fewer than one in ten million runs out of tries.
int tries_for(std::size_t bytes_on_wire) { return 7 + static_cast<int>(bytes_on_wire / 4); }

}  // namespace

Bytes Link::ask(Bytes request, std::size_t data_size) {
  synchronise();
  return exchange(std::move(request), data_size, false).value();
}

std::optional<Bytes> Link::try_to_ask(Bytes request, std::size_t data_size) {
  synchronise();
  return exchange(std::move(request), data_size, true);
}

void Link::synchronise() {
  if (synchronised_) return;
  transport_.open({.baud = 2400, .odd_parity = true});
  if (transport_.kind() == Transport::Kind::kHidraw) {
    throw fault(codes::kWrongDevice, "That port is a USB HID device, and not an infrared tower.",
                "Give the tower's port, such as /dev/ttyUSB0 or /dev/usb/legousbtower0, or another --device.");
  }
  // The brick's last opcode is unknown, so it might take the request for a repeat. That does no harm to this one.
  exchange({kAlive}, 0, false);
}

std::optional<Bytes> Link::exchange(Bytes request, std::size_t data_size, bool may_give_up) {
  synchronised_ = false;
  if (request[0] == last_opcode_) request[0] ^= kToggle;
  last_opcode_ = request[0];
  const Bytes sent = frame(request);
  const std::size_t bytes_on_wire = sent.size() + frame_size(1 + data_size);
  const bool usb = transport_.kind() == Transport::Kind::kUsbTower;
  const int hold_ms = usb ? kUsbHoldMs : 0;
  const Milliseconds timeout(static_cast<int>(kByteMs * static_cast<double>(bytes_on_wire)) + hold_ms + kGraceMs);

  // Every try sends the same bytes, so a late reply to one is as good as a reply to the next.
  Bytes received;
  bool received_lately = false;  // A link that fails in the middle of a frame leaves scraps, which prove nothing.
  for (int tries = may_give_up ? kFewTries : tries_for(bytes_on_wire); tries > 0; --tries) {
    transport_.write(sent);
    received_lately = false;
    const Milliseconds end = clock_.now() + timeout;
    for (Milliseconds left = timeout; left > Milliseconds(0); left = end - clock_.now()) {
      const Bytes more = transport_.read(usb ? std::min(left, kUsbPollSlice) : left);
      received_lately = received_lately || !more.empty();
      received.insert(received.end(), more.begin(), more.end());
      if (std::optional<Bytes> data = find_reply(received, sent, data_size)) {
        ever_answered_ = synchronised_ = true;
        return data;
      }
      if (received.size() > kMostReceived) received.erase(received.begin(), received.end() - kMostReceived);
    }
    log::debug("The RCX did not answer in time.");
  }
  if (may_give_up) return std::nullopt;
  throw no_reply_fault(received_lately ? ByteView(received) : ByteView(), sent);
}

Error Link::no_reply_fault(ByteView received, ByteView sent) const {
  const auto code = [&](const ErrorCode& at_first) { return ever_answered_ ? codes::kLinkLost : at_first; };
  const std::string brick_remedy =
      "Switch the RCX on, check its batteries, and face it to the tower from about 15 cm, out of sunlight.";
  if (!std::ranges::search(received, sent).empty()) {
    return fault(code(codes::kEchoOnly), "The infrared tower works, but the RCX does not answer.", brick_remedy);
  }
  if (!received.empty()) {
    return fault(code(codes::kWrongDevice), "What comes from the port is neither a tower's echo nor an RCX's answer.",
                 "Check that this is the tower's port (`ttt doctor` lists the ports), and shade the tower from "
                 "sunlight and remote controls.");
  }
  if (transport_.kind() == Transport::Kind::kUsbTower) {
    return fault(codes::kLinkLost, "The RCX does not answer the USB tower.", brick_remedy);
  }
  return fault(code(codes::kNoEcho), "The infrared tower does not echo what is sent to it.",
               "Check its cable and its 9 V battery, and that this is its port (`ttt doctor` lists the ports).");
}

int Link::get(Source source, std::uint8_t index) { return word_at(ask({kGetValue, source, index}, 2), 0); }

void Link::set(Variable variable, int value) {
  ask({kSet, static_cast<std::uint8_t>(variable), kConstant, low(value), high(value)});
}

void Link::halt() {
  // Firmware 1.0 leaves motors running when their tasks stop, and a task that still ran could start one again.
  ask({kStopAllTasks});
  ask({kSetMotors, kAllMotors | kBrake});
}

}  // namespace ttt::hal::rcx
