#pragma once

// These are the numbers of the RCX's protocol. Most commands mean the same over the link and as bytecode in a task.

#include <cstdint>
#include <span>

#include "hal/link/transport.hpp"

namespace ttt::hal::rcx {

using ByteView = std::span<const std::uint8_t>;

enum Opcode : std::uint8_t {
  kAlive = 0x10,
  kGetValue = 0x12,
  kSetPower = 0x13,
  kSet = 0x14,
  kGetVersions = 0x15,
  kCall = 0x17,
  kSetMotors = 0x21,
  kSetWatch = 0x22,
  kPlayTone = 0x23,
  kAdd = 0x24,
  kBeginTask = 0x25,
  kJump = 0x27,
  kGetBattery = 0x30,
  kSetRange = 0x31,
  kSetSensorType = 0x32,
  kSetDisplay = 0x33,
  kSubtract = 0x34,
  kBeginSubroutine = 0x35,
  kCountDown = 0x37,
  kDeleteTasks = 0x40,
  kSetSensorMode = 0x42,
  kWait = 0x43,
  kDivide = 0x44,
  kTransfer = 0x45,
  kStopAllTasks = 0x50,
  kPlaySound = 0x51,
  kSetDatalogSize = 0x52,
  kMultiply = 0x54,
  kDeleteTask = 0x61,
  kAddToDatalog = 0x62,
  kSign = 0x64,
  kDeleteFirmware = 0x65,
  kDeleteSubroutines = 0x70,
  kStartTask = 0x71,
  kFarJump = 0x72,
  kAbsolute = 0x74,
  kStopTask = 0x81,
  kPushCounter = 0x82,
  kAnd = 0x84,
  kTest = 0x85,
  kClearMessage = 0x90,
  kSelectProgram = 0x91,
  kFarCountDown = 0x92,
  kOr = 0x94,
  kFarTest = 0x95,
  kClearTimer = 0xa1,
  kSetPowerDownDelay = 0xb1,
  kSendMessage = 0xb2,
  kDeleteSubroutine = 0xc1,
  kClearSensor = 0xd1,
  kSetDirection = 0xe1,
  kCountDownVariable = 0xf2,     ///< It needs firmware 2.0.
  kFarCountDownVariable = 0xf3,  ///< It needs firmware 2.0.
  kReturn = 0xf6,                ///< It needs firmware 2.0.
  kMessage = 0xf7,
};

/// This bit of an opcode has no meaning. The brick ignores a request whose opcode byte equals the last one.
constexpr std::uint8_t kToggle = 0x08;

enum Source : std::uint8_t {
  kVariable = 0,
  kTimer = 1,
  kConstant = 2,
  kMotorStatus = 3,
  kRandom = 4,
  kProgram = 8,
  kSensorValue = 9,
  kSensorType = 10,
  kSensorMode = 11,
  kSensorRaw = 12,
  kSensorBoolean = 13,
  kLastMessage = 15,
  kFastTimer = 26,  ///< It needs firmware 2.0.
  kBattery = 34,    ///< It needs firmware 2.0.
};

/// This names one of the 32 signed 16-bit variables, which all tasks share.
enum class Variable : std::uint8_t {};

/// These are the comparisons of a test, in the order of their codes.
enum class Is : std::uint8_t { kAtMost, kAtLeast, kNot, kEqual };

// These are added to a mask of motors, in which A is 1, B is 2 and C is 4.
constexpr std::uint8_t kOn = 0x80;
constexpr std::uint8_t kBrake = 0x40;
constexpr std::uint8_t kForward = 0x80;
constexpr std::uint8_t kFlip = 0x40;
constexpr std::uint8_t kAllMotors = 0x07;

/// The brick answers each part of a download with one of these.
enum Status : std::uint8_t { kAccepted = 0, kNoMemory = 1, kBadIndex = 2, kBadSum = 3, kNotBegun = 6 };

constexpr std::uint8_t kTouchSensor = 1;
constexpr std::uint8_t kLightSensor = 3;

/// A sensor's raw value is lower when it is brighter.
constexpr int kDarkestRaw = 1023;
/// A motor's status is at least this while it is on.
constexpr int kOnStatus = 0x80;

constexpr int kVariableCount = 32;
constexpr int kTimerTickMs = 100;
constexpr int kWaitTickMs = 10;

/// A byte takes this long at 2400 baud, with a start, a parity and a stop bit.
constexpr double kByteMs = 11 * 1000.0 / 2400;
/// The USB tower's driver holds back what it has received until the air has been quiet for this long.
constexpr int kUsbHoldMs = 50;

/// Numbers are little-endian, and 16 bits are signed.
[[nodiscard]] constexpr std::uint8_t low(int value) { return static_cast<std::uint8_t>(value); }
[[nodiscard]] constexpr std::uint8_t high(int value) { return static_cast<std::uint8_t>(value >> 8); }
[[nodiscard]] constexpr int word_at(ByteView bytes, std::size_t at) {
  return static_cast<std::int16_t>(bytes[at] | bytes[at + 1] << 8);
}

}  // namespace ttt::hal::rcx
