#include "exhibition/http/client_socket.hpp"

#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "base/files.hpp"

namespace ttt::exhibition {
namespace {

constexpr std::chrono::seconds kTimeToAsk{10};
constexpr std::chrono::seconds kTimeToListen{10};
constexpr std::chrono::seconds kTimeToHangUp{2};

}  // namespace

Address local_address(int socket) {
  sockaddr_storage storage{};
  auto* const address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t length = sizeof storage;
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  const bool known = ::getsockname(socket, address, &length) == 0 &&
                     ::getnameinfo(address, length, host.data(), host.size(), port.data(), port.size(),
                                   NI_NUMERICHOST | NI_NUMERICSERV) == 0;
  return known ? Address{host.data(), std::stoi(port.data())} : Address{};
}

ClientSocket::ClientSocket(int socket) : socket_(socket), read_deadline_(Clock::now() + kTimeToAsk) {}

std::size_t ClientSocket::receive(std::span<char> room) {
  const ssize_t count = await(POLLIN, read_deadline_) ? ::recv(socket_, room.data(), room.size(), 0) : 0;
  return static_cast<std::size_t>(std::max<ssize_t>(count, 0));
}

bool ClientSocket::send(std::string_view bytes) {
  while (!bytes.empty()) {
    if (!await(POLLOUT, Clock::now() + kTimeToListen)) return false;
    const ssize_t count = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count < 0 && errno != EAGAIN && errno != EINTR) return false;
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
  return true;
}

bool ClientSocket::reports(short events) const {
  pollfd watch{socket_, events, 0};
  return ::poll(&watch, 1, 0) > 0 && (watch.revents & events) != 0;
}

void ClientSocket::hang_up() {
  ::shutdown(socket_, SHUT_WR);
  read_deadline_ = Clock::now() + kTimeToHangUp;
  std::array<char, 4 * kKibibyte> discarded{};
  while (receive(discarded) > 0) {
  }
}

bool ClientSocket::await(short event, Clock::time_point deadline) const {
  for (pollfd watch{socket_, event, 0};;) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    const int ready = left > 0 ? ::poll(&watch, 1, static_cast<int>(left)) : 0;
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

}  // namespace ttt::exhibition
