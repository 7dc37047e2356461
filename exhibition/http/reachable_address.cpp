#include "exhibition/http/reachable_address.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <array>
#include <memory>

namespace ttt::exhibition {
namespace {

bool is_everywhere(const Address& address) { return address.host == "0.0.0.0" || address.host == "::"; }

}  // namespace

Address as_reached_from_here(Address listening) {
  if (is_everywhere(listening)) listening.host = listening.host == "::" ? "::1" : "127.0.0.1";
  return listening;
}

Address as_reached_by_others(Address listening) {
  ifaddrs* first = nullptr;
  if (!is_everywhere(listening) || ::getifaddrs(&first) != 0) return as_reached_from_here(std::move(listening));
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, ::freeifaddrs);
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    const bool networked = (each->ifa_flags & IFF_RUNNING) != 0 && (each->ifa_flags & IFF_LOOPBACK) == 0;
    if (!networked || each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
    std::array<char, INET_ADDRSTRLEN> host{};
    ::inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr, host.data(), host.size());
    return {host.data(), listening.port};
  }
  return as_reached_from_here(std::move(listening));
}

}  // namespace ttt::exhibition
