#include "base/error.hpp"

#include <utility>

namespace ttt {

Error::Error(Kind kind, std::string code, const std::string& cause, const std::string& remedy)
    : std::runtime_error(remedy.empty() ? cause : cause + " " + remedy), kind_(kind), code_(std::move(code)) {}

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
