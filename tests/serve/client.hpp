#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <string>

#include "base/descriptor.hpp"

/// A client that sends and receives plain bytes, so that it shares nothing with the server's idea of HTTP.
namespace ttt::test {

inline void send_bytes(const Descriptor& socket, const std::string& bytes) {
  ::send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

/// Connects to a port on loopback, and sends `bytes`.
inline Descriptor connect_and_send(int port, const std::string& bytes) {
  Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
  if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) return {};
  send_bytes(socket, bytes);
  return socket;
}

/// Reads until the server hangs up or, if `end` is given, until the text ends with it.
inline std::string receive_bytes(const Descriptor& socket, const std::string& end = "") {
  std::string text;
  std::array<char, 4096> block{};
  while (end.empty() || !text.ends_with(end)) {
    const ssize_t count = ::read(socket.get(), block.data(), end.empty() ? block.size() : 1);
    if (count <= 0) break;
    text.append(block.data(), static_cast<std::size_t>(count));
  }
  return text;
}

}  // namespace ttt::test
