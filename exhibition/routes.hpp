#pragma once

#include <functional>
#include <string>
#include <vector>

#include "exhibition/exhibition.hpp"
#include "exhibition/http/guard.hpp"
#include "exhibition/page.hpp"

namespace ttt::exhibition {

struct Route {
  std::string method;
  std::string path;
  Role needs;
  /// An Error that this function throws becomes a reply.
  std::function<Reply(const Request&)> answer;
  std::size_t most_body_bytes = kMostBodyBytes;
};

/// Returns the HTTP status that stands for an error.
[[nodiscard]] int status_for(const Error& error);

/// Returns the body of a request, as fields.
[[nodiscard]] JsonValue body_of(const Request& request);

/// The page, the exhibition's own routes, and any that are added. Any other `POST /api/NAME` is an instruction to the
/// table, and so needs the operator.
class Routes : public Site {
 public:
  Routes(Exhibition& exhibition, const StrategyFolder& strategies, Guard guard, Page page);

  /// Adds more routes. Call it before serving begins.
  void add(std::vector<Route> routes);

  [[nodiscard]] std::optional<Reply> check_access(const Request& request) const override;
  [[nodiscard]] std::size_t most_body_bytes(const Request& request) const override;
  [[nodiscard]] Reply answer(const Request& request) override;

 private:
  [[nodiscard]] const Route* find(const Request& request) const;
  [[nodiscard]] Reply dispatch(const Request& request);
  [[nodiscard]] Reply state(int status = 200) const;

  Exhibition& exhibition_;
  Guard guard_;
  Page page_;
  std::vector<Route> routes_;
};

}  // namespace ttt::exhibition
