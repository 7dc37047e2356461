#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "hal/link/transport.hpp"
#include "hal/uno/core/endpoint.hpp"
#include "hal/uno/core/serialize.hpp"

namespace ttt::hal::uno {

/// Returns a frame's bytes as they go on the wire.
[[nodiscard]] Bytes encode(const Frame& frame);

/// This is the host's end of the link to any of the Uno firmwares.
class Link {
 public:
  /// `firmware` is what the Uno must be running. The transport is not touched before connect().
  Link(Transport& transport, Clock& clock, Identity firmware) : Link(transport, clock, firmware, firmware.version) {}
  /// This link also takes versions of the firmware back to `oldest_version`, which lack some commands.
  Link(Transport& transport, Clock& clock, Identity firmware, std::uint8_t oldest_version)
      : transport_(transport), clock_(clock), firmware_(firmware), oldest_version_(oldest_version) {}

  /// Begins a session. The port is opened only if need be, because that resets the Uno and costs 1.5 s. Throws the
  /// faults `no_greeting`, `wrong_device`, `wrong_firmware`, `firmware_version` and `link_lost`.
  void connect();
  [[nodiscard]] bool connected() const { return connected_; }
  /// Returns a text such as "Arduino Uno, plotter firmware 1.1".
  [[nodiscard]] std::string description() const;
  /// Throws the fault `firmware_version` if the Uno's firmware is older than `version`, which `purpose` needs.
  void require_version(std::uint8_t version, std::string_view purpose) const;

  /// Has a command run at most once, and returns its reply. An empty result means that the Uno has restarted since the
  /// last reply: it may or may not have run the command, has forgotten everything, and is in a new session. Throws the
  /// faults `link_lost` and `command_rejected`.
  [[nodiscard]] std::optional<Frame> request(std::uint8_t tag) { return exchange({.tag = tag}); }
  template <typename Message>
  [[nodiscard]] std::optional<Frame> request(std::uint8_t tag, const Message& message) {
    Frame frame{.tag = tag};
    if (!pack(message, frame)) throw rejected(tag);
    return exchange(frame);
  }

  /// Returns the message in a reply, or throws the fault `bad_reply`.
  template <typename Message>
  [[nodiscard]] Message read(const Frame& reply) const {
    Message message;
    if (!unpack(reply, message)) throw bad_reply();
    return message;
  }

 private:
  [[nodiscard]] std::optional<Frame> exchange(const Frame& request);
  void reopen();
  [[nodiscard]] bool say_hello(Milliseconds timeout);
  void check_greeting(const Frame& greeting);
  [[nodiscard]] std::optional<Frame> send_until_answered(Frame request, Milliseconds timeout);
  [[nodiscard]] std::optional<Frame> next_frame(Milliseconds deadline);

  [[nodiscard]] std::string flash_remedy() const;
  [[nodiscard]] Error rejected(std::uint8_t tag) const;
  [[nodiscard]] Error bad_reply() const;

  Transport& transport_;
  Clock& clock_;
  Identity firmware_;
  std::uint8_t oldest_version_;
  std::uint8_t found_version_ = firmware_.version;
  FrameDecoder decoder_;
  std::deque<Frame> frames_;
  std::uint8_t sequence_ = 0;
  bool connected_ = false;
  bool ever_connected_ = false;
  std::size_t bytes_received_ = 0;
};

}  // namespace ttt::hal::uno
