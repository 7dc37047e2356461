#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"

/// The only door to cpp-httplib, whose header is slow to compile.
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

struct Request {
  std::string method;
  std::string path;
  std::map<std::string, std::string> query;
  /// Headers. One that came twice has both values, parted by a comma.
  std::optional<std::string> host;
  std::optional<std::string> origin;
  std::optional<std::string> authorization;
  /// The address of this machine that the client reached.
  std::string local_address;
  std::string body;
};

struct Reply {
  int status = 200;
  std::string body;
  std::string type = "application/json";
  /// For a reply without end: waits a few seconds at most and gives the next piece, or nothing to finish.
  std::function<std::optional<std::string>()> stream;
};

/// `{"code": ..., "message": ...}`
[[nodiscard]] Reply failure(int status, std::string_view code, std::string_view message);

class Site {
 public:
  virtual ~Site() = default;
  /// Sees each request before its body is read, and may turn it away.
  [[nodiscard]] virtual std::optional<Reply> screen(const Request& request) const = 0;
  /// Is called from many threads at once.
  [[nodiscard]] virtual Reply answer(const Request& request) = 0;
};

constexpr std::size_t kMostBodyBytes = 128 * kKibibyte;
/// Streams have places of their own, so that no number of viewers can keep a request out.
constexpr std::size_t kMostStreams = 128;
/// One more than this closes the oldest, so that no number of stalled clients can either.
constexpr std::size_t kMostRequests = 128;

/// Serves a site with a thread for each connection, and one request on each.
class HttpServer {
 public:
  /// Takes the port at once. Throws `cannot_listen`.
  explicit HttpServer(const Address& address);
  /// Closes every connection and waits for its thread.
  ~HttpServer();

  /// With the port that was taken.
  [[nodiscard]] const Address& address() const;
  /// `site` must outlive the server, or the call of close().
  void serve(Site& site);
  void close();

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace ttt::exhibition
