#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exhibition/http/message.hpp"

namespace ttt::exhibition {

/// The roles are in rising order of rights: an operator may do all that a pupil may.
enum class Role { kViewer, kPupil, kOperator };

[[nodiscard]] std::string_view name(Role role);

struct Tokens {
  std::string for_operator;
  std::string for_pupils;

  /// Returns TTT_OPERATOR_TOKEN and TTT_PUPIL_TOKEN where they are set, and otherwise new tokens from the system's
  /// entropy. Throws `bad_token`.
  [[nodiscard]] static Tokens issue();
};

/// Decides who may ask what.
class Guard {
 public:
  /// Without tokens, everyone is the operator. `names` are what the server may be called, besides a loopback address
  /// and the address that the client reached.
  Guard(std::optional<Tokens> tokens, std::vector<std::string> names);

  /// Returns the reply that refuses the request, or nothing if the request may go on.
  [[nodiscard]] std::optional<Reply> check_access(const Request& request, Role needed) const;
  [[nodiscard]] Role role(const Request& request) const;

 private:
  [[nodiscard]] bool is_own(const std::string& host_header, const std::string& local_address) const;

  std::optional<Tokens> tokens_;
  std::vector<std::string> names_;
};

}  // namespace ttt::exhibition
