#include "exhibition/plotter/watched_device.hpp"

#include "base/error_codes.hpp"
#include "base/log.hpp"

namespace ttt::exhibition {
namespace {

/// A link that is down is tried again after this many calls, which take about a second.
constexpr int kCallsBetweenRetries = 50;

}  // namespace

template <typename Call>
auto WatchedDevice::watched(Call call) {
  try {
    return call();
  } catch (const Error& error) {
    if (error.error_code() == codes::kStopped) throw;
    if (!trouble_) log::warn(error.what());
    up_ = false;
    trouble_ = error;
    throw;
  }
}

hal::DeviceStatus WatchedDevice::connect() {
  status_ = watched([&] { return device().connect(); });
  if (trouble_) log::warn("The robot answers again.");
  up_ = !stop_.raised();  // A connection that was cut short may have left the device without its program.
  trouble_.reset();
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

bool WatchedDevice::poll() {
  try {
    if (up_) return run_pressed();
    if (calls_until_retry_-- == 0) {
      calls_until_retry_ = kCallsBetweenRetries;
      connect();
    }
  } catch (const Error& error) {
    log::debug(error.what());  // watched() has made a note of it for the page.
  }
  return false;
}

JsonObject WatchedDevice::json() const {
  JsonObject object;
  object.set("up", up_).set("device", status_.description);
  object.set("battery_volts", up_ ? status_.battery_volts : std::nullopt);
  if (trouble_) object.set("code", trouble_->error_code().name()).set("message", trouble_->what());
  return object;
}

}  // namespace ttt::exhibition
