#include "exhibition/plotter/watched_device.hpp"

#include "base/error_codes.hpp"
#include "base/log.hpp"

namespace ttt::exhibition {
namespace {

/// A link that is down is tried again after this many calls, which take about a second.
constexpr int kCallsBetweenRetries = 50;
/// A link that is up is connected afresh after this many, a minute or more, to notice a battery that runs down at rest.
constexpr int kCallsBetweenBatteryChecks = 3000;

}  // namespace

template <typename Call>
auto WatchedDevice::watched(Call call) {
  try {
    return call();
  } catch (const Error& error) {
    if (error.error_code() == codes::kStopped) throw;
    if (!trouble_) log::warn(error.what());
    up_ = false;
    calls_until_connect_ = trouble_ ? kCallsBetweenRetries : 0;
    trouble_ = error;
    throw;
  }
}

hal::DeviceStatus WatchedDevice::connect() {
  status_ = watched([&] { return device().connect(); });
  if (trouble_) log::warn("The robot answers again.");
  up_ = !stop_.raised();  // A connection that was cut short may have left the device without its program.
  trouble_.reset();
  calls_until_connect_ = up_ ? kCallsBetweenBatteryChecks : 0;
  return status_;
}

hal::LegReport WatchedDevice::drive(const hal::Leg& leg) {
  const auto run = [&] { return watched([&] { return device().drive(leg); }); };
  return estimator_ != nullptr ? estimator_->follow(leg, run) : run();
}

hal::MoveReport WatchedDevice::move(const hal::Move& move) {
  const auto run = [&] { return watched([&] { return device().move(move); }); };
  return estimator_ != nullptr ? estimator_->follow(move, run) : run();
}

hal::RotationReport WatchedDevice::rotate(const hal::Rotation& rotation) {
  const auto run = [&] { return watched([&] { return device().rotate(rotation); }); };
  return estimator_ != nullptr ? estimator_->follow(rotation, run) : run();
}

void WatchedDevice::play(hal::Sound sound) {
  watched([&] { device().play(sound); });
}

bool WatchedDevice::run_pressed() {
  return watched([&] { return device().run_pressed(); });
}

void WatchedDevice::connect_quietly() {
  try {
    connect();
  } catch (const Error& error) {
    log::debug(error.what());  // watched() has made a note of it for the page.
  }
}

bool WatchedDevice::poll() {
  try {
    if (up_ && run_pressed()) return true;
  } catch (const Error& error) {
    log::debug(error.what());
    return false;
  }
  if (calls_until_connect_-- <= 0) connect_quietly();
  return false;
}

void WatchedDevice::check_after_turn(std::optional<hal::Sound> sound) {
  if (!up_) return;
  if (stop_.raised()) return static_cast<void>(poll());
  // A device may still be playing the last note, which connecting would cut short.
  if (sound) rig_.hardware().clock.sleep(hal::Milliseconds(hal::tune(*sound).back().length_ms));
  connect_quietly();
  static_cast<void>(poll());
}

void WatchedDevice::retry() {
  if (!up_) connect_quietly();
}

JsonObject WatchedDevice::json() const {
  JsonObject object;
  object.set("up", up_).set("device", status_.description);
  object.set("battery_volts", up_ ? status_.battery_volts : std::nullopt);
  if (trouble_) object.set("code", trouble_->error_code().name()).set("message", trouble_->what());
  return object;
}

}  // namespace ttt::exhibition
