#pragma once

#include <chrono>
#include <span>
#include <string_view>

#include "exhibition/http/address.hpp"

namespace ttt::exhibition {

/// Returns the numeric address and the port of this machine's end of a socket.
[[nodiscard]] Address local_address(int socket);

/// One client's socket, on which every wait has a deadline. The deadline for reading covers the whole request, so a
/// client gains no time by sending a byte now and then.
class ClientSocket {
 public:
  explicit ClientSocket(int socket);

  /// Returns how many bytes came. That is 0 once the client has hung up or its time is over.
  [[nodiscard]] std::size_t receive(std::span<char> room);
  /// Returns false if the client has gone, or takes nothing for too long.
  bool send(std::string_view bytes);
  /// Tells whether poll() reports one of these events now.
  [[nodiscard]] bool reports(short events) const;
  /// Ends the reply, and discards what still arrives. Closing at once would reset a socket on which a body is still
  /// arriving, and the client would never see why it was refused.
  void hang_up();

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool await(short event, Clock::time_point deadline) const;

  int socket_;
  Clock::time_point read_deadline_;
};

}  // namespace ttt::exhibition
