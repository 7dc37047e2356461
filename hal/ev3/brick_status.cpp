#include "hal/ev3/brick_status.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "hal/error_codes.hpp"
#include "hal/ev3/error_codes.hpp"
#include "hal/ev3/slice_loop.hpp"
#include "hal/ev3/wiring.hpp"

namespace ttt::hal::ev3 {
namespace {

/// Six alkaline cells at rest have little left below this, and so has the rechargeable pack.
constexpr double kFlatVolts = 7.0;

constexpr Variable kVolts = global(Type::kFloat, 0);
constexpr Variable kVersion = global(Type::k8, 12);
constexpr int kVersionSize = 12;
constexpr Variable kUnwantedReading = local(Type::kFloat, 0);
constexpr Variable kUnwantedByte = local(Type::k8, 4);
constexpr std::string_view kLightSensor = "light sensor";

Variable sensor_kind(int port) { return {Type::k8, true, 4 + port}; }
Variable motor_kind(Motor motor) { return {Type::k8, true, 8 + motor}; }

Error unplugged(int port, std::string_view name) {
  return fault(codes::kSensorUnplugged, fmt::format("The EV3 finds no {} on port {}.", name, port + 1),
               "Push its cable in at both ends until it clicks, then press Run again.");
}

}  // namespace

Command BrickStatus::command(int light_mode) {
  Assembler code;
  stop_motors(code);
  forget_run_button(code, kUnwantedByte);
  code.emit(Op::kBatteryVolts, {kVolts}).emit(Op::kFirmwareVersion, {kVersionSize, kVersion});
  for (const int port : {switch_port(kX), switch_port(kY), kLightPort}) {
    code.emit(Op::kGetTypeMode, {kLayer, port, sensor_kind(port), kUnwantedByte});
  }
  for (const Motor motor : {kX, kY, kPliers}) {
    code.emit(Op::kGetTypeMode, {kLayer, kFirstMotorPort + motor, motor_kind(motor), kUnwantedByte});
  }
  code.emit(Op::kReadSi, {kLayer, kLightPort, kKeepType, light_mode, kUnwantedReading});
  return {.code = code.code(), .globals = kVersion.offset + kVersionSize, .locals = kUnwantedByte.offset + 1};
}

DeviceStatus BrickStatus::status(bool usb) const {
  const auto text = reply_.globals.begin() + kVersion.offset;
  const auto end =
      std::find_if_not(text, reply_.globals.end(), [](std::uint8_t letter) { return std::isprint(letter); });
  return {.description = fmt::format("EV3 on {}, firmware {}", usb ? "USB" : "Bluetooth", std::string(text, end)),
          .battery_volts = reply_.real(kVolts)};
}

void BrickStatus::require_fit_to_move() const {
  if (const double volts = reply_.real(kVolts); volts < kFlatVolts) {
    throw fault(codes::kBatteryFlat,
                fmt::format("The EV3's battery has only {:.1f} V, and a turn needs {:.1f} V.", volts, kFlatVolts),
                "Fit six fresh AA cells or charge the pack, then press Run again.");
  }
  for (const Motor motor : {kX, kY, kPliers}) {
    // A motor with a lamp across it may not be recognised, so anything at all will do.
    if (static_cast<PortDevice>(reply_.integer(motor_kind(motor))) != PortDevice::kNone) continue;
    const std::string part = motor == kPliers ? "pliers" : fmt::format("{} axis", axis_name(motor));
    throw fault(codes::kMotorUnplugged,
                fmt::format("The EV3 finds no motor for the {} on port {:c}.", part, 'A' + motor),
                "Push its cable in at both ends until it clicks, then press Run again.");
  }
  if (has_switches()) require_switches();
}

bool BrickStatus::has_switches() const {
  return std::ranges::any_of(kAxes, [&](Motor axis) {
    return static_cast<PortDevice>(reply_.integer(sensor_kind(switch_port(axis)))) != PortDevice::kNone;
  });
}

void BrickStatus::require_switches() const {
  for (const Motor axis : kAxes) {
    require_sensor(switch_port(axis), fmt::format("touch sensor for the {} axis", axis_name(axis)),
                   {PortDevice::kTouch, PortDevice::kNxtTouch});
  }
}

void BrickStatus::require_light_sensor() const {
  require_sensor(kLightPort, kLightSensor, {PortDevice::kColour, PortDevice::kNxtLight, PortDevice::kNxtColour});
}

void BrickStatus::require_sensor(int port, std::string_view name, std::initializer_list<PortDevice> kinds) const {
  const auto kind = static_cast<PortDevice>(reply_.integer(sensor_kind(port)));
  if (kind == PortDevice::kNone) throw unplugged(port, name);
  if (std::ranges::find(kinds, kind) != kinds.end()) return;
  throw fault(codes::kWrongSensor, fmt::format("What is on the EV3's port {} is not a {}.", port + 1, name),
              "Plug the X axis's touch sensor into port 1, the Y axis's into port 2 and the light sensor into port 3. "
              "A robot without touch sensors leaves ports 1 and 2 empty.");
}

Error light_sensor_unplugged() { return unplugged(kLightPort, kLightSensor); }

}  // namespace ttt::hal::ev3
