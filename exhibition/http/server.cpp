#include "exhibition/http/server.hpp"

#include <fmt/core.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cerrno>
#include <memory>

#include "base/error.hpp"
#include "exhibition/error_codes.hpp"
#include "exhibition/http/client_socket.hpp"
#include "exhibition/http/exchange.hpp"

namespace ttt::exhibition {
namespace {

void set_option(const Descriptor& socket, int level, int option, int value) {
  ::setsockopt(socket.get(), level, option, &value, sizeof value);
}

Descriptor listen_at(const Address& address) {
  const addrinfo wanted{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (::getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &wanted, &found) != 0) found = nullptr;
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, ::freeaddrinfo);

  int problem = 0;
  for (const addrinfo* each = found; each != nullptr && problem != EADDRINUSE; each = each->ai_next) {
    Descriptor socket(::socket(each->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    // SO_REUSEPORT is not set, since a second server on the same port would get half of the Stops.
    set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
    if (each->ai_family == AF_INET6) set_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    if (::bind(socket.get(), each->ai_addr, each->ai_addrlen) == 0 && ::listen(socket.get(), SOMAXCONN) == 0) {
      return socket;
    }
    problem = errno;
  }
  const char* const reason = problem == EADDRINUSE ? "another program has that port"
                             : problem == EACCES   ? "only root may take that port"
                                                   : "that is not an address of this machine";
  throw bad_input(codes::kCannotListen, fmt::format("Cannot listen at {}: {}.", address.url(), reason),
                  "Give another HOST:PORT with --listen; port 0 takes a free one.");
}

}  // namespace

HttpServer::HttpServer(Address address) : address_(std::move(address)), listening_(listen_at(address_)) {
  address_.port = local_address(listening_.get()).port;
}

void HttpServer::serve(Site& site) {
  listener_ = std::thread([this, &site] { accept_clients(site); });
}

void HttpServer::accept_clients(Site& site) {
  // This is enough for a picture on a local network, and costs little for a viewer who has stalled.
  constexpr int kSendBufferBytes = 64 * kKibibyte;
  constexpr std::chrono::milliseconds kPauseAfterFailure{5};
  while (!closing_.raised()) {
    Descriptor client(::accept4(listening_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (!client) {
      std::this_thread::sleep_for(kPauseAfterFailure);  // Descriptors may have run out for the moment.
      continue;
    }
    set_option(client, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(client, SOL_SOCKET, SO_SNDBUF, kSendBufferBytes);
    const int socket = client.get();
    connections_.add(std::move(client), [this, socket, &site] { answer_client(socket, site, connections_); });
  }
}

void HttpServer::close() {
  closing_.raise();
  if (listener_.joinable()) {
    ::shutdown(listening_.get(), SHUT_RDWR);  // This ends the wait for the next client.
    listener_.join();
  }
  listening_.close();
  connections_.close_all();
}

}  // namespace ttt::exhibition
