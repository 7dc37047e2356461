#include "hal/uno/core/endpoint.hpp"

#include "hal/uno/core/serialize.hpp"

namespace ttt {
namespace hal {
namespace uno {
namespace {

/// Counts a millisecond off. Returns true once, on reaching 0.
bool count_down(uint8_t& left_ms) {
  if (left_ms == 0) return false;
  return --left_ms == 0;
}

}  // namespace

void Endpoint::tick_link() {
  if (count_down(silence_left_ms_)) lose_host();
  if (count_down(startup_left_ms_)) {
    reply_.tag = kGreeting;
    write_greeting();
    encoder_.begin(reply_);
  }
}

void Endpoint::receive(uint8_t byte) {
  if (startup_left_ms_ > 0 || !decoder_.take(byte)) return;
  const Frame& request = decoder_.frame();
  // A line that echoes brings our own replies back, and they are no sign of a host.
  if (request.tag >= kReply) return;
  silence_left_ms_ = kSilenceMs;
  if (request.tag == kKeepAlive) return;

  const bool repeated = in_session_ && request.tag != kHello && request.sequence == reply_.sequence;
  if (!repeated) answer(request);
  if (!repeated || !encoder_.busy()) encoder_.begin(reply_);
}

void Endpoint::answer(const Frame& request) {
  reply_.tag = static_cast<uint8_t>(request.tag + kReply);
  reply_.sequence = request.sequence;
  reply_.length = 0;
  if (request.tag == kHello) {
    in_session_ = true;
    begin_session();
    write_greeting();
  } else if (!in_session_) {
    reply_.tag = kNoSession;
  } else if (!execute(request, reply_)) {
    reply_.tag = kRejected;
    reply_.length = 0;
  }
}

void Endpoint::write_greeting() {
  Writer write(reply_);
  write(kLinkVersion, identity_.version);
  for (const char* letter = identity_.name; *letter != '\0'; ++letter) write(static_cast<uint8_t>(*letter));
}

}  // namespace uno
}  // namespace hal
}  // namespace ttt
