#include "sim/direct_device.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "hal/error_codes.hpp"

namespace ttt::sim {
namespace {

/// The link's delay in each direction is about that of a USB serial adapter.
constexpr hal::Milliseconds kLinkDelay{5};
constexpr double kFlatVolts = 7.0;
/// The host looks for a request to stop at least this often.
constexpr hal::Milliseconds kLongestWait{1000};

}  // namespace

DirectDevice::DirectDevice(World& world, const StopFlag& stop) : world_(world), stop_(stop) { world.join(*this); }

int DirectDevice::ms_to_next_act() {
  steady_inputs_ = {{world_.plant().contact(hal::kX), world_.plant().contact(hal::kY)}, 0};
  return rotations_.busy() || outputs_stale_ ? 1 : runner_.ms_to_next_act(steady_inputs_);
}

void DirectDevice::act(int passed_ms) {
  if (passed_ms > 1) runner_.skip(steady_inputs_, static_cast<std::uint16_t>(passed_ms - 1));
  Plant& plant = world_.plant();
  const int light = runner_.reads_light() || rotations_.reads_light() ? plant.light() : 0;
  const hal::Inputs inputs{{plant.contact(hal::kX), plant.contact(hal::kY)}, static_cast<std::uint16_t>(light)};
  runner_.tick(inputs);
  if (rotations_.busy()) rotations_.tick(counts(), inputs);
  for (const hal::Motor motor : {hal::kX, hal::kY, hal::kPliers}) {
    plant.drive(motor, {(rotations_.busy() ? rotations_.output(motor) : runner_.output(motor)) * 0.01});
  }
  outputs_stale_ = false;
}

RotationRunner::Counts DirectDevice::counts() const {
  return {world_.plant().encoder(hal::kX), world_.plant().encoder(hal::kY)};
}

void DirectDevice::abort(hal::LegEnd why) {
  runner_.abort(why);
  rotations_.abort(why);
  outputs_stale_ = true;
}

void DirectDevice::cross_link() {
  world_.sleep(kLinkDelay);
  if (cut_)
    throw fault(codes::kLinkLost, "The simulated robot does not answer.", "Check its cable, then press Run again.");
}

hal::DeviceStatus DirectDevice::connect() {
  cross_link();
  abort(hal::LegEnd::kStopped);
  run_pressed_ = false;
  cross_link();
  const double volts = world_.plant().battery_volts();
  if (volts < kFlatVolts) {
    throw fault(codes::kBatteryFlat, fmt::format("The battery has only {:.1f} V.", volts), "Fit a fresh one.");
  }
  return {.description = "simulated robot", .battery_volts = volts};
}

hal::LegReport DirectDevice::drive(const hal::Leg& leg) {
  cross_link();
  runner_.start(leg);
  outputs_stale_ = true;
  wait_for_end();
  return runner_.leg_report();
}

hal::MoveReport DirectDevice::move(const hal::Move& move) {
  cross_link();
  runner_.start(move);
  wait_for_end();
  return runner_.move_report();
}

hal::RotationReport DirectDevice::rotate(const hal::Rotation& rotation) {
  cross_link();
  rotations_.start(rotation, counts());
  wait_for_end();
  return rotations_.report();
}

void DirectDevice::wait_for_end() {
  if (stop_.raised()) abort(hal::LegEnd::kStopped);
  while (busy()) {
    world_.sleep_until_next_act(kLongestWait);
    if (stop_.raised()) stop();
  }
  cross_link();
}

void DirectDevice::stop() {
  world_.sleep(kLinkDelay);
  if (!cut_) abort(hal::LegEnd::kStopped);
  world_.sleep(kLinkDelay);
}

void DirectDevice::play(hal::Sound sound) {
  cross_link();
  for (const hal::Note note : hal::tune(sound)) world_.plant().beep(note);
  cross_link();
}

bool DirectDevice::run_pressed() {
  cross_link();
  cross_link();
  return std::exchange(run_pressed_, false);
}

}  // namespace ttt::sim
