#pragma once

#include <optional>

#include "hal/rcx/protocol.hpp"

namespace ttt::sim::rcx {

/// Returns how many bytes follow an opcode, which its low three bits say. Tests and transfers have more.
[[nodiscard]] constexpr std::size_t argument_count(std::uint8_t opcode) { return (opcode & 7U) % 6; }

/// This is the ROM's side of the link. It finds requests in a stream of bytes, and says nothing about damaged ones.
class Receiver {
 public:
  /// Lets one millisecond pass. A pause drops the frame that has begun.
  void tick();
  /// Returns the payload that `byte` completes, if it does.
  [[nodiscard]] std::optional<hal::Bytes> receive(std::uint8_t byte);

 private:
  void reset();
  [[nodiscard]] std::size_t payload_size() const;

  int silent_ms_ = 0;
  std::size_t header_seen_ = 0;
  std::optional<std::uint8_t> unconfirmed_;  // This byte's complement is due.
  hal::Bytes payload_;
};

}  // namespace ttt::sim::rcx
