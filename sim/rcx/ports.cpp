#include "sim/rcx/ports.hpp"

#include <algorithm>
#include <utility>

namespace ttt::sim::rcx {
namespace {

using namespace hal::rcx;

constexpr int kSamplePeriodMs = 3;
constexpr int kOpenRaw = 1023;
constexpr int kTrueBelowRaw = 460;
constexpr int kFalseAboveRaw = 562;
/// The hold-off lasts 300 ms, which is why the brick's own counters cannot count pegs.
constexpr int kHoldOffSamples = 100;

constexpr std::uint8_t kModeBits = 0xe0;
constexpr std::uint8_t kBooleanMode = 0x20;
constexpr std::uint8_t kEdgeMode = 0x40;
constexpr std::uint8_t kPulseMode = 0x60;
constexpr std::uint8_t kPercentMode = 0x80;
constexpr int kForwardStatus = 0x08;

}  // namespace

void Ports::Input::sample(int reading) {
  raw = reading;
  boolean = raw < kTrueBelowRaw || (boolean && raw <= kFalseAboveRaw);
  if (hold_off > 0) {
    --hold_off;
  } else if (boolean != counted_level) {
    counted_level = boolean;
    hold_off = kHoldOffSamples;
    edges = (edges + 1) & INT16_MAX;
  }
}

int Ports::Input::value() const {
  switch (mode & kModeBits) {
    case kBooleanMode:
      return boolean ? 1 : 0;
    case kEdgeMode:
      return edges;
    case kPulseMode:
      return edges / 2;
    case kPercentMode:
      return std::min((kOpenRaw - raw) * 25 / 156, 100);
    default:
      return raw;
  }
}

void Ports::drive_motors() {
  for (const hal::Motor motor : {hal::kX, hal::kY, hal::kPliers}) {
    const Output& output = motors_[motor];
    const double share = powered_ && output.state == kOn ? 1 - spec_.power_sensitivity * (7 - output.power) / 8 : 0;
    plant_.drive(motor, {.power = output.forward ? share : -share, .floating = output.state != kBrake});
  }
  motors_changed_ = false;
}

void Ports::take_light() {
  if (unread_light_) inputs_.back().sample(plant_.light(*unread_light_));
  unread_light_.reset();
}

void Ports::reset_motors() {
  motors_ = {};
  motors_changed_ = true;
}

void Ports::tick(bool powered) {
  if (std::exchange(powered_, powered) != powered || motors_changed_) drive_motors();
  if (++sample_age_ms_ < kSamplePeriodMs) return;
  sample_age_ms_ = 0;
  for (const hal::Motor axis : hal::kAxes) inputs_[axis].sample(plant_.contact(axis) ? spec_.pressed_raw : kOpenRaw);
  Input& light = inputs_.back();
  if (powered && light.type == kLightSensor) {
    unread_light_ = plant_.light_sample();
    if (const int mode = light.mode & kModeBits; mode >= kBooleanMode && mode <= kPulseMode) take_light();
  } else {
    unread_light_.reset();
    light.sample(kOpenRaw);
  }
}

template <typename Change>
void Ports::change_motors(std::uint8_t mask, Change change) {
  for (std::size_t motor = 0; motor < motors_.size(); ++motor) {
    if ((mask >> motor & 1) != 0) change(motors_[motor]);
  }
  motors_changed_ = true;
}

void Ports::set_motors(std::uint8_t argument) {
  change_motors(argument, [&](Output& output) { output.state = (argument & kOn) != 0 ? kOn : argument & kBrake; });
}

void Ports::set_direction(std::uint8_t argument) {
  change_motors(argument, [&](Output& output) {
    output.forward = (argument & kFlip) != 0 ? !output.forward : (argument & kForward) != 0;
  });
}

void Ports::set_power(std::uint8_t mask, int power) {
  change_motors(mask, [&](Output& output) { output.power = std::clamp(power, 0, 7); });
}

void Ports::set_sensor_type(std::size_t input, std::uint8_t type) {
  if (input >= inputs_.size()) return;
  inputs_[input].type = type;
  set_sensor_mode(input, type == kTouchSensor ? kBooleanMode : type == kLightSensor ? kPercentMode : 0);
}

void Ports::set_sensor_mode(std::size_t input, std::uint8_t mode) {
  if (input < inputs_.size()) inputs_[input].mode = mode;
  clear_sensor(input);
}

void Ports::clear_sensor(std::size_t input) {
  if (input < inputs_.size()) inputs_[input].edges = 0;
}

std::optional<int> Ports::read(std::uint8_t source, std::size_t index) {
  if (index >= inputs_.size()) return std::nullopt;
  if (&inputs_[index] == &inputs_.back() && source != kMotorStatus) take_light();
  switch (source) {
    case kMotorStatus:
      return motors_[index].power | (motors_[index].forward ? kForwardStatus : 0) | motors_[index].state;
    case kSensorValue:
      return inputs_[index].value();
    case kSensorType:
      return inputs_[index].type;
    case kSensorMode:
      return inputs_[index].mode;
    case kSensorRaw:
      return inputs_[index].raw;
    case kSensorBoolean:
      return inputs_[index].boolean ? 1 : 0;
    default:
      return std::nullopt;
  }
}

}  // namespace ttt::sim::rcx
