// This file defines the functions that only users of the library may call, too.
#undef TTT_OWN_CODE

#include "base/error.hpp"

#include <utility>

namespace ttt {

Error::Error(Kind kind, std::string code, const std::string& cause, const std::string& remedy)
    : std::runtime_error(remedy.empty() ? cause : cause + " " + remedy), kind_(kind), code_(std::move(code)) {}

Error::Error(Kind kind, const ErrorCode& code, const std::string& cause, const std::string& remedy)
    : Error(kind, std::string(code.name()), cause, remedy) {}

Error bad_input(const ErrorCode& code, const std::string& cause, const std::string& remedy) {
  return {Error::Kind::kBadInput, code, cause, remedy};
}

Error refusal(const ErrorCode& code, const std::string& cause, const std::string& remedy) {
  return {Error::Kind::kRefused, code, cause, remedy};
}

Error fault(const ErrorCode& code, const std::string& cause, const std::string& remedy) {
  return {Error::Kind::kFault, code, cause, remedy};
}

Error bad_input(std::string code, const std::string& cause, const std::string& remedy) {
  return {Error::Kind::kBadInput, std::move(code), cause, remedy};
}

Error refusal(std::string code, const std::string& cause, const std::string& remedy) {
  return {Error::Kind::kRefused, std::move(code), cause, remedy};
}

Error fault(std::string code, const std::string& cause, const std::string& remedy) {
  return {Error::Kind::kFault, std::move(code), cause, remedy};
}

}  // namespace ttt
