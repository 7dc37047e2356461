#include "exhibition/http/address.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <charconv>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/text.hpp"

namespace ttt::exhibition {

Address Address::parse(std::string_view typed) {
  const std::string_view text = trim(typed);
  const std::size_t colon = text.rfind(':');
  std::string_view host = colon == std::string_view::npos ? "" : text.substr(0, colon);
  const std::string_view digits = text.substr(colon == std::string_view::npos ? 0 : colon + 1);
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);

  std::uint16_t port = 0;
  const auto [end, problem] = std::from_chars(digits.begin(), digits.end(), port);
  if (problem != std::errc() || end != digits.end() || host.find_first_of(bracketed ? "/ " : "/ :") != host.npos) {
    throw bad_input(codes::kBadCall, fmt::format("--listen cannot use {}.", quote(typed)),
                    "Give HOST:PORT, such as 127.0.0.1:8080, [::1]:8080 or, for the whole network, 0.0.0.0:8080.");
  }
  return {host.empty() ? "127.0.0.1" : lower(host), port};
}

std::string Address::url() const {
  const bool needs_brackets = host.find(':') != std::string::npos;
  return fmt::format("http://{}:{}/", needs_brackets ? "[" + host + "]" : host, port);
}

bool is_loopback(const std::string& host) {
  constexpr unsigned kLoopbackNet = 127;
  in_addr four{};
  in6_addr six{};
  if (::inet_pton(AF_INET, host.c_str(), &four) == 1) return ntohl(four.s_addr) >> 24U == kLoopbackNet;
  if (::inet_pton(AF_INET6, host.c_str(), &six) == 1) return IN6_IS_ADDR_LOOPBACK(&six);
  return host == "localhost";
}

}  // namespace ttt::exhibition
