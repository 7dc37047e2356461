#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"

/// Requests and replies as the routes see them, whatever library speaks HTTP.
#include "base/error_code.hpp"

namespace ttt::exhibition {

struct Request {
  std::string method;
  std::string path;
  std::map<std::string, std::string> query;
  /// These three are headers. One that came twice has both values, parted by a comma.
  std::optional<std::string> host;
  std::optional<std::string> origin;
  std::optional<std::string> authorization;
  /// The address of this machine that the client reached.
  std::string local_address;
  std::string body;
  /// These two headers matter only for files that a browser may keep.
  std::optional<std::string> accept_encoding;
  std::optional<std::string> if_none_match;
  /// Tells whether the client has closed its connection. Only the thread that answers the request may call it.
  std::function<bool()> abandoned = [] { return false; };
};

struct Reply {
  int status = 200;
  std::string body;
  std::string type = "application/json";
  /// An endless reply has this function in place of a body. It waits a few seconds at most, and returns the next piece,
  /// or nothing to finish.
  std::function<std::optional<std::string>()> stream;
  /// These headers are added to those of every reply, or replace the ones with the same name.
  std::map<std::string, std::string> headers;
};

/// Makes a reply whose body is `{"code": ..., "message": ...}`.
[[nodiscard]] Reply failure(int status, const ErrorCode& code, std::string_view message);

constexpr std::size_t kMostBodyBytes = 128 * kKibibyte;

class Site {
 public:
  virtual ~Site() = default;
  /// Sees each request before its body is read, and may turn it away.
  [[nodiscard]] virtual std::optional<Reply> check_access(const Request& request) const = 0;
  /// Returns how large this request's body may be.
  [[nodiscard]] virtual std::size_t most_body_bytes(const Request& /*request*/) const { return kMostBodyBytes; }
  /// Answers a request. It is called from many threads at once.
  [[nodiscard]] virtual Reply answer(const Request& request) = 0;
};

}  // namespace ttt::exhibition
