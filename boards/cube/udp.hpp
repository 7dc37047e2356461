#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "base/descriptor.hpp"

namespace ttt::boards::cube {

/// This is a UDP socket on 127.0.0.1, which no other computer can reach.
class UdpSocket {
 public:
  struct Datagram {
    /// This is the sender's port, or 0 if the sender is not at 127.0.0.1.
    int port;
    /// The bytes last until the next call of receive().
    std::string_view bytes;
  };

  /// Port 0 takes a free one. `purpose` names the port in the error `port_taken`, as in "the emulator".
  UdpSocket(int port, std::string_view purpose);

  [[nodiscard]] int port() const { return port_; }
  [[nodiscard]] int descriptor() const { return socket_.get(); }

  /// From now on the socket hears only `port`, and what is written to its descriptor goes there.
  void connect_to(int port);
  /// A packet to a port where nobody listens is lost without a word.
  void send(int port, std::string_view bytes) const;
  /// Returns a packet that has arrived, without waiting. An overlong one is cut short.
  [[nodiscard]] std::optional<Datagram> receive();

 private:
  Descriptor socket_;
  int port_ = 0;
  std::array<char, 16384> buffer_{};
};

}  // namespace ttt::boards::cube
