#include "controller/result.hpp"

#include <numeric>

namespace ttt::controller {

std::string_view name(Status status) {
  constexpr std::array kNames{"moved", "over", "refused", "fault"};
  return kNames.at(static_cast<std::size_t>(status));
}

std::string_view name(Phase phase) {
  constexpr std::array kNames{"connect", "home", "calibrate", "scan", "choose", "carry", "drop", "park"};
  return kNames.at(static_cast<std::size_t>(phase));
}

void TurnResult::fail(const Error& error) {
  status = error.kind() == Error::Kind::kRefused ? Status::kRefused : Status::kFault;
  code = error.error_code();
  message = error.what();
  move.reset();
  rule.clear();
  outcome.reset();
}

hal::Milliseconds TurnResult::time() const { return std::reduce(phase_times.begin(), phase_times.end()); }

int TurnResult::exit_status() const {
  if (status == Status::kFault) return static_cast<int>(Error::Kind::kFault);
  return status == Status::kRefused ? static_cast<int>(Error::Kind::kRefused) : 0;
}

}  // namespace ttt::controller
