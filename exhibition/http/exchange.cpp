#include "exhibition/http/exchange.hpp"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <fmt/core.h>
#include <poll.h>

#include <array>
#include <charconv>
#include <limits>

#include "base/json_object.hpp"
#include "base/log.hpp"
#include "base/replace.hpp"
#include "base/text.hpp"
#include "exhibition/error_codes.hpp"
#include "exhibition/http/client_socket.hpp"

namespace ttt::exhibition {
namespace {

namespace http = boost::beast::http;

constexpr std::size_t kMostHeadBytes = 32 * kKibibyte;
constexpr std::size_t kLongestPath = 512;

/// The policy allows inline styles because CodeMirror makes its style sheet as it starts.
std::string header_lines(std::map<std::string, std::string> headers) {
  headers.insert({{"Connection", "close"},
                  {"Cache-Control", "no-store"},
                  {"Content-Security-Policy",
                   "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob:; base-uri 'none'; "
                   "form-action 'none'; frame-ancestors 'none'"},
                  {"Cross-Origin-Resource-Policy", "same-origin"},
                  {"Referrer-Policy", "same-origin"},
                  {"X-Content-Type-Options", "nosniff"}});
  std::string lines;
  for (const auto& [name, value] : headers) lines += fmt::format("{}: {}\r\n", name, value);
  return lines;
}

/// Debian 12's Boost is too old to have Boost.URL.
std::string percent_decoded(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view digits = text.substr(at + 1, 2);
    unsigned char byte = 0;
    const bool escaped = text[at] == '%' && digits.size() == 2 &&
                         std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    result += escaped ? static_cast<char>(byte) : text[at];
    at += escaped ? digits.size() : 0;
  }
  return result;
}

/// Returns what comes before the first `mark`, and leaves in `text` what comes after it.
std::string_view take_until(std::string_view& text, char mark) {
  const std::string_view before = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(before.size() + 1, text.size()));
  return before;
}

std::map<std::string, std::string> parse_query(std::string query) {
  replace_all(query, "+", " ");
  std::map<std::string, std::string> values;
  for (std::string_view rest = query; !rest.empty();) {
    std::string_view value = take_until(rest, '&');
    const std::string_view key = take_until(value, '=');
    values.emplace(percent_decoded(key), percent_decoded(value));
  }
  return values;
}

Reply too_large(std::size_t limit) {
  return failure(413, codes::kTooLarge, fmt::format("A body may have {} KiB at most.", limit / kKibibyte));
}

/// One request and its reply.
class Exchange {
 public:
  Exchange(int socket, Site& site) : client_(socket), local_address_(local_address(socket).host), site_(site) {
    parser_.header_limit(kMostHeadBytes);
    // The guard may refuse a request before its body's size is judged, so that limit is set once the headers are read.
    parser_.body_limit(std::numeric_limits<std::uint64_t>::max());
  }

  [[nodiscard]] Reply work_out_reply() {
    if (parse_until(&Parser::is_header_done, kMostHeadBytes)) return {.status = 400, .type = "text/plain"};
    Request request = head();
    request.abandoned = [this] { return abandoned(); };
    if (std::optional<Reply> refusal = site_.check_access(request)) return *refusal;
    if (std::optional<Reply> refusal = screen_form(request)) return *refusal;
    if (request.method != "POST") return site_.answer(request);

    if (lower(header("Expect").value_or("")) == "100-continue") client_.send("HTTP/1.1 100 Continue\r\n\r\n");
    const std::size_t limit = site_.most_body_bytes(request);
    parser_.body_limit(limit);
    const auto problem = parse_until(&Parser::is_done, 2 * limit);  // Chunks need room for their framing.
    if (problem == http::error::body_limit) return too_large(limit);
    if (problem) return failure(400, codes::kBadRequest, "The body did not arrive whole.");
    request.body = std::move(parser_.get().body());
    return site_.answer(request);
  }

  /// A stream is sent in chunks where the client knows them, since clients such as Python's `requests` would otherwise
  /// hold an event back until their buffer is full.
  void send(const Reply& reply) {
    const std::string reason(http::obsolete_reason(http::int_to_status(static_cast<unsigned>(reply.status))));
    std::string text = fmt::format("HTTP/1.1 {} {}\r\n{}Content-Type: {}\r\n", reply.status, reason,
                                   header_lines(reply.headers), reply.type);
    if (reply.status == 401) text += "WWW-Authenticate: Bearer\r\n";
    if (!reply.stream && reply.status != 304) text += fmt::format("Content-Length: {}\r\n", reply.body.size());
    const bool chunked = reply.stream && parser_.get().version() >= 11;
    text += chunked ? "Transfer-Encoding: chunked\r\n\r\n" : "\r\n";
    const auto framed = [chunked](const std::string& piece) {
      return chunked && !piece.empty() ? fmt::format("{:x}\r\n{}\r\n", piece.size(), piece) : piece;
    };
    if (probed_) text.erase(0, 1);
    const bool head_only = parser_.get().method() == http::verb::head;
    if (!client_.send(head_only ? text : text + framed(reply.body)) || head_only || !reply.stream) return;
    while (const std::optional<std::string> piece = reply.stream()) {
      if (!client_.send(framed(*piece))) return;
    }
    if (chunked) client_.send("0\r\n\r\n");
  }

  void hang_up() { client_.hang_up(); }

 private:
  using Parser = http::request_parser<http::string_body>;

  /// A client that has only finished sending looks like one that has gone, until something is sent to it. The first
  /// letter of the reply serves for that, since it is the same whatever the reply will be.
  bool abandoned() {
    if (!probed_ && client_.reports(POLLRDHUP)) probed_ = client_.send("H");
    return client_.reports(POLLHUP | POLLERR);
  }

  /// Feeds the parser until `done` holds. It fails once more than `allowance` bytes were needed.
  boost::beast::error_code parse_until(bool (Parser::*done)() const, std::size_t allowance) {
    std::array<char, 4 * kKibibyte> block{};
    while (!(parser_.*done)()) {
      boost::beast::error_code problem = http::error::need_more;
      if (!unparsed_.empty()) {
        problem = {};
        unparsed_.erase(0, parser_.put(boost::asio::buffer(unparsed_), problem));
      }
      if (problem == http::error::need_more) {
        const std::size_t count =
            allowance == 0 ? 0 : client_.receive({block.data(), std::min(block.size(), allowance)});
        if (count == 0) return problem;
        allowance -= count;
        unparsed_.append(block.data(), count);
      } else if (problem) {
        return problem;
      }
    }
    return {};
  }

  [[nodiscard]] std::optional<std::string> header(const char* field) const {
    std::optional<std::string> joined;
    for (auto [at, end] = parser_.get().equal_range(field); at != end; ++at) {
      joined = (joined ? *joined + "," : "") + std::string(at->value());
    }
    return joined;
  }

  [[nodiscard]] Request head() const {
    const std::string method(parser_.get().method_string());
    const std::string target(parser_.get().target());
    std::string_view query = target;
    const std::string_view path = take_until(query, '?');
    return {.method = method == "HEAD" ? "GET" : method,
            .path = percent_decoded(path),
            .query = parse_query(std::string(query)),
            .host = header("Host"),
            .origin = header("Origin"),
            .authorization = header("Authorization"),
            .local_address = local_address_,
            .accept_encoding = header("Accept-Encoding"),
            .if_none_match = header("If-None-Match")};
  }

  [[nodiscard]] std::optional<Reply> screen_form(const Request& request) const {
    if (request.path.size() > kLongestPath) return failure(414, codes::kTooLarge, "The path is too long.");
    const std::size_t limit = site_.most_body_bytes(request);
    if (parser_.content_length().value_or(0) > limit) return too_large(limit);
    if (header("Content-Encoding") || lower(header("Content-Type").value_or("")).starts_with("multipart/form-data")) {
      return failure(415, codes::kBadRequest, "A body must be plain JSON, neither compressed nor in parts.");
    }
    return std::nullopt;
  }

  ClientSocket client_;
  std::string local_address_;
  Site& site_;
  Parser parser_;
  std::string unparsed_;
  bool probed_ = false;
};

}  // namespace

Reply failure(int status, const ErrorCode& code, std::string_view message) {
  return {status, JsonObject().set("code", code.name()).set("message", message).text()};
}

void answer_client(int socket, Site& site, Connections& connections) {
  Exchange exchange(socket, site);
  try {
    const Reply reply = exchange.work_out_reply();
    const bool has_place = !reply.stream || connections.claim_stream();
    exchange.send(
        has_place ? reply : failure(503, codes::kTooManyViewers, "Too many are watching. Ask for /api/state instead."));
  } catch (const std::exception& error) {
    log::info(fmt::format("A request was dropped: {}", error.what()));
  }
  exchange.hang_up();
}

}  // namespace ttt::exhibition
