#pragma once

#include <stdexcept>
#include <string>

#include "base/error_code.hpp"

// Programs that use the installed library may give and read a code as text. The project's own code may not.
#ifdef TTT_OWN_CODE
#define TTT_FOR_LIBRARY_USERS [[gnu::unavailable("use a constant from an error_codes.hpp, and error_code()")]]
#else
#define TTT_FOR_LIBRARY_USERS
#endif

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

  /// `cause` and `remedy` are whole sentences; what() joins them.
  Error(Kind kind, const ErrorCode& code, const std::string& cause, const std::string& remedy);
  TTT_FOR_LIBRARY_USERS Error(Kind kind, std::string code, const std::string& cause, const std::string& remedy);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] ErrorCode error_code() const { return ErrorCode(code_); }
  TTT_FOR_LIBRARY_USERS [[nodiscard]] const std::string& code() const { return code_; }

 private:
  Kind kind_;
  std::string code_;
};

[[nodiscard]] Error bad_input(const ErrorCode& code, const std::string& cause, const std::string& remedy);
[[nodiscard]] Error refusal(const ErrorCode& code, const std::string& cause, const std::string& remedy);
[[nodiscard]] Error fault(const ErrorCode& code, const std::string& cause, const std::string& remedy);

TTT_FOR_LIBRARY_USERS [[nodiscard]] Error bad_input(std::string code, const std::string& cause,
                                                    const std::string& remedy);
TTT_FOR_LIBRARY_USERS [[nodiscard]] Error refusal(std::string code, const std::string& cause,
                                                  const std::string& remedy);
TTT_FOR_LIBRARY_USERS [[nodiscard]] Error fault(std::string code, const std::string& cause, const std::string& remedy);

}  // namespace ttt
