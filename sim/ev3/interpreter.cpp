#include "sim/ev3/interpreter.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "hal/ev3/wiring.hpp"

namespace ttt::sim::ev3 {
namespace {

using hal::ev3::kFirstMotorPort;
using Unit = SensorPort::Unit;

constexpr int kPortCount = Peripherals::kPorts;
constexpr int kAnyButton = 7;
constexpr double kDarkestRaw = 1023;
constexpr int kSleepMinutes = 30;
constexpr double kIdleAmperes = 0.18;
/// The battery gauge shows 0% and 100% at these voltages.
constexpr double kEmptyVolts = 6.2;
constexpr double kFullVolts = 7.5;

bool holds(auto left, Relation relation, auto right) {
  using enum hal::ev3::Relation;
  switch (relation) {
    case kLess:
      return left < right;
    case kGreater:
      return left > right;
    case kEqual:
      return left == right;
    case kUnequal:
      return left != right;
    case kAtMost:
      return left <= right;
    default:
      return left >= right;
  }
}

}  // namespace

[[gnu::flatten]] Interpreter::State Interpreter::tick() {
  for (int budget = spec_.instructions_per_ms; budget > 0; --budget) {
    if (next_ < 0) return State::kFailed;
    if (next_ == std::ssize(program_.instructions)) return State::kDone;
    current_ = &program_.instructions[static_cast<std::size_t>(next_++)];
    if (execute()) continue;
    --next_;
    break;
  }
  return State::kRunning;
}

bool Interpreter::execute() {
  switch (current_->op) {
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply:
      calculate();
      return true;
    case Op::kMove:
      memory_.move(parameter(0), parameter(1));
      return true;
    case Op::kCompare:
      store(2, compare() ? 1 : 0);
      return true;
    case Op::kJump:
      jump();
      return true;
    case Op::kJumpIfFalse:
    case Op::kJumpIfTrue:
      if ((integer(0) != 0) == (current_->op == Op::kJumpIfTrue)) jump();
      return true;
    case Op::kJumpIf:
      if (compare()) jump();
      return true;
    case Op::kTimerWait:
      memory_.store_bits(parameter(1), brick_.clock_ms + static_cast<std::uint32_t>(integer(0)));
      return true;
    case Op::kTimerReady:
      return static_cast<std::uint32_t>(integer(0)) <= brick_.clock_ms;
    case Op::kTimerRead:
      memory_.store_bits(parameter(0), brick_.clock_ms - started_ms_);
      return true;
    default:
      return use_peripherals();
  }
}

[[gnu::noinline]] bool Interpreter::use_peripherals() {
  const Op op = current_->op;
  if (op == Op::kDeviceList) {
    list_devices();
    return true;
  }
  if (op >= Op::kOutputReset && op <= Op::kGetCount) return use_motors();
  return op == Op::kReadPercent || op == Op::kReadSi || op >= Op::kGetTypeMode ? use_sensor()
                                                                               : use_battery_buttons_or_sound();
}

void Interpreter::calculate() {
  const auto result = [op = current_->op](auto left, auto right) {
    return op == Op::kMultiply ? left * right : op == Op::kAdd ? left + right : left - right;
  };
  if (parameter(2).type == Type::kFloat) {
    store(2, result(memory_.number(parameter(0)), memory_.number(parameter(1))));
  } else {
    memory_.store_bits(parameter(2),
                       result(static_cast<std::uint32_t>(integer(0)), static_cast<std::uint32_t>(integer(1))));
  }
}

bool Interpreter::compare() const {
  if (parameter(0).type != Type::kFloat) return holds(integer(0), current_->relation, integer(1));
  return holds(memory_.number(parameter(0)), current_->relation, memory_.number(parameter(1)));
}

void Interpreter::jump() {
  const std::int64_t target = std::int64_t{current_->end} + integer(current_->parameters.size() - 1);
  const bool inside = target >= 0 && target < std::ssize(program_.index_at);
  next_ = inside ? program_.index_at[static_cast<std::size_t>(target)] : -1;
}

bool Interpreter::use_motors() {
  const Op op = current_->op;
  const int chosen = integer(0) == hal::ev3::kLayer ? integer(1) : -1;
  if (op == Op::kGetCount || op == Op::kOutputRead) {  // These take a port's number, where the others take a mask.
    if (chosen < 0 || chosen >= kPortCount) return true;
    const MotorPort::Readout& shown = brick_.motors[static_cast<std::size_t>(chosen)].readout();
    store(2, op == Op::kGetCount ? shown.degrees : shown.speed_percent);
    if (op == Op::kOutputRead) store(3, shown.step_degrees);
    return true;
  }
  // The power alone gives the direction.
  const auto length = [&](std::size_t index) { return std::abs(memory_.number(parameter(index))); };
  bool busy = false;
  for (std::size_t port = 0; port < Peripherals::kPorts; ++port) {
    if (chosen < 0 || (chosen >> port & 1) == 0) continue;
    MotorPort& motor = brick_.motors[port];
    busy = busy || motor.busy();
    if (op == Op::kOutputStop) motor.stop(integer(2) != 0);
    if (op == Op::kOutputPower || op == Op::kOutputSpeed) motor.set_target(integer(2), op == Op::kOutputSpeed);
    if (op == Op::kOutputStart) motor.start();
    if (op == Op::kOutputReset) motor.reset_steps();
    if (op == Op::kClearCount) motor.clear_degrees();
    if (op >= Op::kStepPower && op <= Op::kTimeSpeed) {
      const bool in_degrees = op == Op::kStepPower || op == Op::kStepSpeed;
      motor.start({.percent = integer(2),
                   .regulated = op >= Op::kStepSpeed,
                   .in_degrees = in_degrees,
                   .up = length(3),
                   .run = length(4),
                   .down = length(5),
                   .brake = integer(6) != 0});
    }
  }
  if (op == Op::kOutputTest) store(2, busy ? 1 : 0);
  return op != Op::kOutputReady || !busy;
}

PortDevice Interpreter::device_on(int port) const {
  if (port >= 0 && port < kPortCount) return brick_.sensors[static_cast<std::size_t>(port)].device();
  const int motor = port - kFirstMotorPort;
  return motor >= 0 && motor < kPortCount ? brick_.motors[static_cast<std::size_t>(motor)].device() : PortDevice::kNone;
}

bool Interpreter::use_sensor() {
  const int port = integer(0) == hal::ev3::kLayer ? integer(1) : -1;
  SensorPort& sensor = port >= 0 && port < kPortCount ? brick_.sensors[static_cast<std::size_t>(port)] : no_sensor_;
  switch (current_->op) {
    case Op::kGetTypeMode:
      store(2, static_cast<int>(device_on(port)));
      store(3, sensor.mode());
      return true;
    case Op::kGetChanges:
      store(2, sensor.falls());
      return true;
    case Op::kGetBumps:
      store(2, sensor.rises());
      return true;
    case Op::kClearChanges:
      sensor.clear_counters();
      return true;
    case Op::kReadPercent:
    case Op::kReadyPercent:
      return read_sensor(sensor, Unit::kPercent);
    default:
      return read_sensor(sensor, current_->op == Op::kReadyRaw ? Unit::kRaw : Unit::kSi);
  }
}

bool Interpreter::read_sensor(SensorPort& sensor, Unit unit) {
  const bool waits = current_->op != Op::kReadPercent && current_->op != Op::kReadSi;
  sensor.set_mode(integer(3), spec_.mode_change_ms);
  if (waits && !sensor.ready()) return false;
  if (&sensor == &brick_.sensors[hal::ev3::kLightPort]) sensor.sense(1 - plant_.light() / kDarkestRaw);
  // An empty port reads 0, unless the instruction is one that can say that there is no value.
  const double value = sensor.device() == PortDevice::kNone && current_->op == Op::kReadPercent ? 0 : sensor.read(unit);
  for (std::size_t index = waits ? 5 : 4; index < current_->parameters.size(); ++index) store(index, value);
  return true;
}

void Interpreter::list_devices() {
  std::string parts;
  for (int port = 0; port < integer(0); ++port) parts.push_back(static_cast<char>(device_on(port)));
  memory_.store_bytes(parameter(1), parts);
  store(2, 0);
}

bool Interpreter::use_battery_buttons_or_sound() {
  switch (current_->op) {
    case Op::kBatteryVolts:
      store(0, plant_.battery_volts());
      break;
    case Op::kBatteryAmperes:
      store(0, kIdleAmperes);
      break;
    case Op::kBatteryPercent:
      store(0, 100 * std::clamp((plant_.battery_volts() - kEmptyVolts) / (kFullVolts - kEmptyVolts), 0.0, 1.0));
      break;
    case Op::kFirmwareVersion:
      if (integer(0) > 0) {
        const std::string version = std::string("V1.04H").substr(0, static_cast<std::size_t>(integer(0) - 1));
        memory_.store_bytes(parameter(1), version + '\0');
      }
      break;
    case Op::kKeepAlive:
      store(0, kSleepMinutes);
      break;
    case Op::kButtonIsDown:
      store(1, 0);
      break;
    case Op::kButtonWasBumped: {
      const bool centre = integer(0) == hal::ev3::kCentreButton || integer(0) == kAnyButton;
      store(1, centre && std::exchange(brick_.centre_bumped, false) ? 1 : 0);
      break;
    }
    case Op::kTone:
      plant_.beep({integer(1), integer(2)});
      brick_.sound_left_ms = integer(2);
      break;
    case Op::kSoundStop:
      brick_.sound_left_ms = 0;
      break;
    case Op::kSoundReady:
      return brick_.sound_left_ms <= 0;
    default:  // NOP and the LED change nothing that a command can see.
      break;
  }
  return true;
}

}  // namespace ttt::sim::ev3
