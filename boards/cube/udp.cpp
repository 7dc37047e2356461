#include "boards/cube/udp.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <cerrno>
#include <system_error>

#include "base/error.hpp"
#include "boards/cube/error_codes.hpp"

namespace ttt::boards::cube {
namespace {

struct LoopbackAddress {
  explicit LoopbackAddress(int port)
      : fields{.sin_family = AF_INET,
               .sin_port = htons(static_cast<std::uint16_t>(port)),
               .sin_addr = {htonl(INADDR_LOOPBACK)}} {}

  [[nodiscard]] sockaddr* generic() { return reinterpret_cast<sockaddr*>(&fields); }
  [[nodiscard]] int port() const {
    return fields.sin_addr.s_addr == htonl(INADDR_LOOPBACK) ? ntohs(fields.sin_port) : 0;
  }

  sockaddr_in fields;
  socklen_t size = sizeof fields;
};

}  // namespace

UdpSocket::UdpSocket(int port, std::string_view purpose) : socket_(::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
  LoopbackAddress address(port);
  if (!socket_ || ::bind(socket_.get(), address.generic(), address.size) != 0) {
    const std::string why =
        errno == EADDRINUSE ? "is taken" : fmt::format("cannot be used ({})", std::generic_category().message(errno));
    throw bad_input(codes::kPortTaken, fmt::format("UDP port {}, for {}, {}.", port, purpose, why),
                    "Choose others with --port and --module-port, or with cube.port and cube.module_port in the "
                    "config; 0 takes free ones.");
  }
  ::getsockname(socket_.get(), address.generic(), &address.size);
  port_ = address.port();
  // Eight modules draw at the same moment. The system grants as much of this as it allows.
  const int room = 4 * 1024 * 1024;
  ::setsockopt(socket_.get(), SOL_SOCKET, SO_RCVBUF, &room, sizeof room);
}

void UdpSocket::connect_to(int port) {
  LoopbackAddress address(port);
  if (::connect(socket_.get(), address.generic(), address.size) == 0) return;
  throw fault(codes::kModuleCannotStart,
              fmt::format("A module cannot reach the emulator: {}.", std::generic_category().message(errno)),
              "Check that the loopback network is up.");
}

void UdpSocket::send(int port, std::string_view bytes) const {
  LoopbackAddress address(port);
  ::sendto(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT, address.generic(), address.size);
}

std::optional<UdpSocket::Datagram> UdpSocket::receive() {
  LoopbackAddress sender(0);
  const ssize_t size =
      ::recvfrom(socket_.get(), buffer_.data(), buffer_.size(), MSG_DONTWAIT, sender.generic(), &sender.size);
  if (size < 0) return std::nullopt;
  return Datagram{sender.port(), {buffer_.data(), static_cast<std::size_t>(size)}};
}

}  // namespace ttt::boards::cube
