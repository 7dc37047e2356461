#pragma once

#include <string>
#include <string_view>

namespace ttt::exhibition {

struct Address {
  /// A host name or a numeric address, without brackets.
  std::string host;
  int port = 0;

  /// Reads HOST:PORT, [IPV6]:PORT, or a port alone, which means loopback. Throws `bad_call`.
  [[nodiscard]] static Address parse(std::string_view typed);
  [[nodiscard]] std::string url() const;
};

/// Returns whether a numeric address, or the name localhost, stays within this machine.
[[nodiscard]] bool is_loopback(const std::string& host);

}  // namespace ttt::exhibition
