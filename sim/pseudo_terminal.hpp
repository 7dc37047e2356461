#pragma once

#include <span>
#include <string>

#include "base/descriptor.hpp"
#include "hal/link/transport.hpp"

namespace ttt::sim {

/// The far end of a pseudo-terminal, which one client after another opens as if it were a serial port.
class PseudoTerminal {
 public:
  /// `kind` is what the project's own drivers will take it for. Throws the fault `no_pseudo_terminal`.
  explicit PseudoTerminal(hal::Transport::Kind kind = hal::Transport::Kind::kSerial);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool has_client() const { return clients_ > 0; }

  /// Returns whether the port was opened, while nobody had it open, since the last call.
  [[nodiscard]] bool client_arrived();
  /// Returns the bytes that have arrived, without waiting.
  [[nodiscard]] hal::Bytes read();
  /// This never waits. As on a real line, what nobody reads is lost.
  void write(std::span<const std::uint8_t> bytes);

 private:
  [[nodiscard]] bool hung_up() const;
  void discard_unread();

  Descriptor master_;
  std::string path_;
  /// This is an inotify watch, which sees even a port that is closed and at once opened again.
  Descriptor openings_;
  int clients_ = 0;
};

}  // namespace ttt::sim
