#include "exhibition/watching.hpp"

#include <fmt/core.h>
#include <qrencode.h>

#include <algorithm>
#include <memory>

#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "exhibition/http/reachable_address.hpp"

namespace ttt::exhibition {
namespace {

/// A longer address makes a code that is too fine to scan from a screen.
constexpr std::size_t kLongestWatchUrl = 120;

void require_fit_for_the_public(const std::string& url, const std::optional<Tokens>& tokens) {
  const auto holds = [&](const std::string& part) { return url.find(part) != std::string::npos; };
  if (holds("#") || (tokens && (holds(tokens->for_operator) || holds(tokens->for_pupils)))) {
    throw bad_input(codes::kBadCall, "--watch-url is shown to everybody, so it may hold no token and no #.",
                    "Give the page's plain address.");
  }
  const bool plain = std::ranges::all_of(url, [](char letter) { return letter > ' ' && letter <= '~'; });
  if (!plain || url.size() > kLongestWatchUrl || !(url.starts_with("http://") || url.starts_with("https://"))) {
    throw bad_input(codes::kBadCall, fmt::format("--watch-url cannot be {}.", quote(url)),
                    fmt::format("Give an address such as http://robot.local:8080/, of up to {} ASCII characters.",
                                kLongestWatchUrl));
  }
}

/// Returns each row of the code, with # for a dark square and . for a light one.
std::vector<std::string> qr_rows(const std::string& text) {
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_M),
                                                        QRcode_free);
  if (!code) throw std::bad_alloc();
  std::vector<std::string> rows(static_cast<std::size_t>(code->width));
  const unsigned char* square = code->data;
  for (std::string& row : rows) {
    while (row.size() < rows.size()) row += (*square++ & 1U) != 0 ? '#' : '.';
  }
  return rows;
}

}  // namespace

Route watching_route(const Address& listening, const std::string& chosen_url, const std::optional<Tokens>& tokens) {
  if (!chosen_url.empty()) require_fit_for_the_public(chosen_url, tokens);
  // The address is looked up for each request, because the network may come up after the program.
  const auto answer = [listening, chosen_url](const Request& /*request*/) {
    const Address address = as_reached_by_others(listening);
    JsonObject reply = JsonObject().set("url", nullptr).set("qr", nullptr);
    if (!chosen_url.empty() || !is_loopback(address.host)) {
      const std::string url = chosen_url.empty() ? address.url() : chosen_url;
      reply.set("url", url).set("qr", qr_rows(url));
    }
    return Reply{.body = reply.text()};
  };
  return {"GET", "/api/watch", Role::kViewer, answer};
}

}  // namespace ttt::exhibition
