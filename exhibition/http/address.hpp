#pragma once

#include <string>
#include <string_view>

namespace ttt::exhibition {

struct Address {
  /// A name or a number, without brackets.
  std::string host;
  int port = 0;

  /// HOST:PORT, [IPV6]:PORT, or a port alone for loopback. Throws `bad_call`.
  [[nodiscard]] static Address parse(std::string_view typed);
  [[nodiscard]] std::string url() const;
};

/// Whether a numeric address, or the name localhost, stays within this machine.
[[nodiscard]] bool is_loopback(const std::string& host);

}  // namespace ttt::exhibition
