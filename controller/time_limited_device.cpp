#include "controller/time_limited_device.hpp"

#include "base/error.hpp"
#include "controller/error_codes.hpp"

namespace ttt::controller {

void TimeLimitedDevice::require_time_for(hal::Milliseconds deadline) {
  left_ = kLatestEnd - (clock_.now() - start_);
  if (deadline <= left_) return;
  throw fault(codes::kOutOfTime, "The turn could not have ended within five minutes, so it was given up.",
              "Run `ttt doctor` to see why the robot is slow or has to look again so often.");
}

hal::LegReport TimeLimitedDevice::drive(const hal::Leg& leg) {
  require_time_for(hal::Milliseconds(leg.deadline_ms));
  return device_.drive(leg);
}

hal::MoveReport TimeLimitedDevice::move(const hal::Move& move) {
  require_time_for(hal::Milliseconds(move.deadline_ms));
  return device_.move(move);
}

hal::RotationReport TimeLimitedDevice::rotate(const hal::Rotation& rotation) {
  require_time_for(hal::Milliseconds(rotation.then.deadline_ms));
  return device_.rotate(rotation);
}

}  // namespace ttt::controller
