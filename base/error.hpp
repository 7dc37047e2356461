#pragma once

#include <stdexcept>
#include <string>

namespace ttt {

/// The one exception that the project throws on purpose. It says what happened and what to do about it.
class Error : public std::runtime_error {
 public:
  /// The values are the program's exit statuses.
  enum class Kind {
    kBadInput = 2,  ///< A bad call or a bad file.
    kRefused = 3,   ///< The robot is unsure, or has nothing to work with.
    kFault = 4,     ///< The hardware or a strategy failed.
  };

  /// `code` is a stable name in snake_case. `cause` and `remedy` are whole sentences; what() joins them.
  Error(Kind kind, std::string code, const std::string& cause, const std::string& remedy);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const std::string& code() const { return code_; }

 private:
  Kind kind_;
  std::string code_;
};

[[nodiscard]] Error bad_input(std::string code, const std::string& cause, const std::string& remedy);
[[nodiscard]] Error refusal(std::string code, const std::string& cause, const std::string& remedy);
[[nodiscard]] Error fault(std::string code, const std::string& cause, const std::string& remedy);

}  // namespace ttt
