#include "rig/pliers_memory.hpp"

#include <utility>

namespace ttt::rig {

hal::DeviceStatus PliersMemory::connect() {
  hal::DeviceStatus status = device_().connect();
  status.left_open = left_open_;
  return status;
}

hal::LegReport PliersMemory::drive(const hal::Leg& leg) {
  bool open = std::exchange(left_open_, false);
  for (const hal::Step& step : leg) {
    if (step.kind == hal::Step::Kind::kOpen) open = true;
    if (step.kind == hal::Step::Kind::kClose) open = false;
  }
  const hal::LegReport report = device_().drive(leg);
  left_open_ = open && report.end == hal::LegEnd::kDone;
  return report;
}

void PliersMemory::stop() {
  left_open_ = false;
  device_().stop();
}

hal::MoveReport PliersMemory::move(const hal::Move& move) {
  left_open_ = false;
  return device_().move(move);
}

hal::RotationReport PliersMemory::rotate(const hal::Rotation& rotation) {
  left_open_ = false;
  return device_().rotate(rotation);
}

}  // namespace ttt::rig
