#pragma once

#include "hal/uno/core/frame.hpp"

namespace ttt {
namespace hal {
namespace uno {

/// This is the version of the link's own rules. Frames, kHello and the greeting's layout stay the same in every
/// version.
constexpr uint8_t kLinkVersion = 1;

/// These tags are the link's own. A table's commands run from kFirstCommand to 0x7D.
constexpr uint8_t kKeepAlive = 0x00;  ///< It says only that the host is there, and has no reply.
constexpr uint8_t kHello = 0x01;      ///< It begins a session, and its reply holds the greeting.
constexpr uint8_t kFirstCommand = 0x10;
constexpr uint8_t kReply = 0x80;      ///< It is added to a request's tag.
constexpr uint8_t kGreeting = 0x80;   ///< It is sent unasked, once, after a reset.
constexpr uint8_t kNoSession = 0xFE;  ///< It answers any command between a reset and the next kHello.
constexpr uint8_t kRejected = 0xFF;   ///< It answers a command that is unknown, invalid or untimely.

/// A host that sends no valid frame for this long is taken for dead.
constexpr uint8_t kSilenceMs = 200;
/// After a reset the link ignores bytes for this long, so that the inputs have settled before the first command.
constexpr uint8_t kStartupMs = 30;

/// A greeting holds this after the link's version.
struct Identity {
  /// This names the kind of table, and is also the firmware's name for `ttt flash`.
  const char* name;
  /// This is the version of that table's commands.
  uint8_t version;
};

/// This is the Uno's end of the link, and the base of each table's firmware logic. It runs a command once however often
/// it is resent: a repeated sequence number gets the stored reply, and a reset, which forgets that, ends the session.
class Endpoint {
 public:
  Endpoint(const Endpoint&) = delete;
  Endpoint& operator=(const Endpoint&) = delete;

  void receive(uint8_t byte);
  bool has_output() const { return encoder_.busy(); }
  uint8_t next_output() { return encoder_.next(); }
  /// Call this once a millisecond.
  void tick_link();

 protected:
  explicit Endpoint(Identity identity) : identity_(identity) {}
  ~Endpoint() = default;

  /// A host has said hello: stop what moves, and forget what an earlier host has not fetched.
  virtual void begin_session() = 0;
  /// The host has been silent for kSilenceMs: stop whatever is unsafe without it.
  virtual void lose_host() = 0;
  /// Carries out a command and fills in the value of `reply`, which is empty. Returns false, having done nothing, to
  /// reject it.
  virtual bool execute(const Frame& request, Frame& reply) = 0;

 private:
  void answer(const Frame& request);
  void write_greeting();

  Identity identity_;
  FrameDecoder decoder_;
  FrameEncoder encoder_;
  Frame reply_;
  bool in_session_ = false;
  uint8_t startup_left_ms_ = kStartupMs;
  uint8_t silence_left_ms_ = 0;
};

}  // namespace uno
}  // namespace hal
}  // namespace ttt
