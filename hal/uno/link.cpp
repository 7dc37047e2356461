#include "hal/uno/link.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "hal/error_codes.hpp"
#include "hal/uno/error_codes.hpp"

namespace ttt::hal::uno {
namespace {

constexpr int kBaud = 115200;
constexpr int kBytesPerMs = kBaud / 10 / 1000;
/// The bootloader listens for 1.4 s after the port opens, and would take our bytes for an upload.
constexpr Milliseconds kBootTime{2000};
/// A hello is still tried after that time, because the greeting may have been lost, or the board may not reset when its
/// port opens.
constexpr Milliseconds kLateHelloTimeout{1000};
/// A board whose port is open already has this long to answer a hello.
constexpr Milliseconds kQuickHelloTimeout{300};
/// A command's timeout outlasts the bootloader, so that a reset is told from a pulled cable.
constexpr Milliseconds kCommandTimeout{2000};
/// This covers the longest reply and a USB adapter's latency, and leaves time for several tries within kSilenceMs.
constexpr Milliseconds kResendAfter{25};
/// A reset leaves a few stray bytes on the line. More than this come from some other device.
constexpr std::size_t kMostStrayBytes = 16;

Error link_lost() {
  return fault(codes::kLinkLost, "The Arduino has stopped answering; it stops its motors by itself.",
               "Check its USB cable, then try again.");
}

bool answers(const Frame& reply, const Frame& request) {
  const bool refuses = request.tag != kHello && (reply.tag == kNoSession || reply.tag == kRejected);
  return reply.sequence == request.sequence && (refuses || reply.tag == request.tag + kReply);
}

}  // namespace

Bytes encode(const Frame& frame) {
  Bytes bytes;
  FrameEncoder encoder;
  for (encoder.begin(frame); encoder.busy();) bytes.push_back(encoder.next());
  return bytes;
}

void Link::connect() {
  try {
    if (connected_ && say_hello(kQuickHelloTimeout)) return;
  } catch (const Error& error) {
    // A board that was unplugged and plugged in again is a new device file under the old name.
    if (error.error_code() != codes::kLinkLost) throw;
  }
  reopen();
  bytes_received_ = 0;
  if (say_hello(kLateHelloTimeout)) return;
  if (ever_connected_) throw link_lost();
  if (bytes_received_ > kMostStrayBytes) {
    throw fault(codes::kWrongDevice, "Something talks on this port, but it is not an Arduino with ttt's firmware.",
                "Check the port; `ttt doctor` lists them. If it is the right board: " + flash_remedy());
  }
  throw fault(codes::kNoGreeting, "No Arduino with ttt's firmware answered on this port within 3 s.",
              "Check the port and the USB cable. If the board is new: " + flash_remedy());
}

void Link::reopen() {
  connected_ = false;
  transport_.open({.baud = kBaud});
  if (transport_.kind() != Transport::Kind::kSerial) {
    throw fault(codes::kWrongDevice, "This port is not a serial port, so it cannot be an Arduino.",
                "An Uno is usually /dev/ttyACM0 or /dev/ttyUSB0; `ttt doctor` lists the ports.");
  }
  frames_.clear();
  const Milliseconds deadline = clock_.now() + kBootTime;
  while (const std::optional<Frame> frame = next_frame(deadline)) {
    if (frame->tag == kGreeting) break;
  }
}

bool Link::say_hello(Milliseconds timeout) {
  connected_ = false;
  const std::optional<Frame> greeting = send_until_answered({.tag = kHello}, timeout);
  if (!greeting) return false;
  check_greeting(*greeting);
  connected_ = ever_connected_ = true;
  return true;
}

void Link::check_greeting(const Frame& greeting) {
  if (greeting.length < 2) throw bad_reply();
  const std::string name(greeting.value + 2, greeting.value + greeting.length);
  if (name != firmware_.name) {
    throw fault(codes::kWrongFirmware,
                fmt::format("This Arduino has the firmware {}, not {}.", quote(name), quote(firmware_.name)),
                "Check the port and the config. If it is the right board: " + flash_remedy());
  }
  const std::pair found(greeting.value[0], greeting.value[1]);
  const std::pair needed(kLinkVersion, firmware_.version);
  found_version_ = found.second;
  if (found >= std::pair(kLinkVersion, oldest_version_) && found <= needed) return;
  throw fault(codes::kFirmwareVersion,
              fmt::format("The Arduino's firmware is {} than this program: version {}.{}, where {}.{} is needed.",
                          found < needed ? "older" : "newer", found.first, found.second, needed.first, needed.second),
              "To replace it, " + flash_remedy());
}

std::optional<Frame> Link::exchange(const Frame& request) {
  // Whatever is thrown from here on leaves the sequence numbers in doubt, and only a new session mends that.
  if (!std::exchange(connected_, false)) throw link_lost();
  const std::optional<Frame> reply = send_until_answered(request, kCommandTimeout);
  if (!reply) throw link_lost();
  if (reply->tag == kNoSession) {
    log::info("The Arduino has restarted.");
    if (!say_hello(kCommandTimeout)) throw link_lost();
    return std::nullopt;
  }
  connected_ = true;
  if (reply->tag == kRejected) throw rejected(request.tag);
  return reply;
}

std::optional<Frame> Link::send_until_answered(Frame request, Milliseconds timeout) {
  request.sequence = ++sequence_;
  const Bytes bytes = encode(request);
  // The timeout is counted in tries, so that a host that was itself held up does not give up on a working link.
  const Milliseconds wait = kResendAfter + Milliseconds(bytes.size() / kBytesPerMs);
  for (int tries = 0; tries < timeout / wait; ++tries) {
    // Noise spoils a long frame many times running, which a running leg must not take for silence.
    if (tries > 0) transport_.write(encode({.tag = kKeepAlive}));
    transport_.write(bytes);
    const Milliseconds deadline = clock_.now() + wait;
    while (const std::optional<Frame> reply = next_frame(deadline)) {
      if (answers(*reply, request)) return reply;
    }
  }
  return std::nullopt;
}

std::optional<Frame> Link::next_frame(Milliseconds deadline) {
  while (frames_.empty()) {
    const Milliseconds left = deadline - clock_.now();
    if (left <= Milliseconds(0)) return std::nullopt;
    for (const std::uint8_t byte : transport_.read(left)) {
      ++bytes_received_;
      if (decoder_.take(byte)) frames_.push_back(decoder_.frame());
    }
  }
  const Frame frame = frames_.front();
  frames_.pop_front();
  return frame;
}

std::string Link::description() const {
  return fmt::format("Arduino Uno, {} firmware {}.{}", firmware_.name, kLinkVersion, found_version_);
}

void Link::require_version(std::uint8_t version, std::string_view purpose) const {
  if (found_version_ >= version) return;
  throw fault(codes::kFirmwareVersion,
              fmt::format("The Arduino's firmware is too old for {0}: version {1}.{2}, where {1}.{3} is needed.",
                          purpose, kLinkVersion, found_version_, version),
              "To replace it, " + flash_remedy());
}

std::string Link::flash_remedy() const { return fmt::format("run `ttt flash {} --port PATH`.", firmware_.name); }

Error Link::rejected(std::uint8_t tag) const {
  return fault(codes::kCommandRejected,
               fmt::format("The Arduino's firmware does not take command {:#04x} as given.", tag),
               "Try again. If it happens again, " + flash_remedy());
}

Error Link::bad_reply() const {
  return fault(codes::kBadReply, "The Arduino's reply makes no sense, so its firmware does not match this program.",
               "To replace it, " + flash_remedy());
}

}  // namespace ttt::hal::uno
