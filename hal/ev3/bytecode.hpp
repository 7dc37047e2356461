#pragma once

// These are the numbers of the EV3's byte code, from LEGO's firmware 1.04H. Only what a direct command may use is here.

#include <cstdint>

namespace ttt::hal::ev3 {

/// This is added to the opcode of an operation that exists for each type.
enum class Type : std::uint8_t { k8, k16, k32, kFloat };
constexpr int kTypeCount = 4;

[[nodiscard]] constexpr int size_of(Type type) { return type == Type::k8 ? 1 : type == Type::k16 ? 2 : 4; }

/// Four times this is added to the opcode of a comparison or a conditional jump.
enum class Relation : std::uint8_t { kLess, kGreater, kEqual, kUnequal, kAtMost, kAtLeast };
constexpr int kRelationCount = 6;

/// An opcode. If it has a subcode, which goes first among its parameters, that is the low byte.
enum class Op : std::uint16_t {
  kNop = 0x01,
  kAdd = 0x10,
  kSubtract = 0x14,
  kMultiply = 0x18,
  kMove = 0x30,
  kJump = 0x40,
  kJumpIfFalse = 0x41,
  kJumpIfTrue = 0x42,
  kCompare = 0x44,
  kJumpIf = 0x64,
  kTimerWait = 0x85,
  kTimerReady = 0x86,
  kTimerRead = 0x87,
  kKeepAlive = 0x90,
  kSoundReady = 0x96,
  kDeviceList = 0x98,
  kReadPercent = 0x9A,
  kReadSi = 0x9D,
  kOutputReset = 0xA2,
  kOutputStop = 0xA3,
  kOutputPower = 0xA4,
  kOutputSpeed = 0xA5,
  kOutputStart = 0xA6,
  kOutputRead = 0xA8,
  kOutputTest = 0xA9,
  kOutputReady = 0xAA,
  kStepPower = 0xAC,
  kTimePower = 0xAD,
  kStepSpeed = 0xAE,
  kTimeSpeed = 0xAF,
  kClearCount = 0xB2,
  kGetCount = 0xB3,

  kBatteryVolts = 0x8101,
  kBatteryAmperes = 0x8102,
  kFirmwareVersion = 0x810A,
  kBatteryPercent = 0x8112,
  kLed = 0x821B,
  kButtonIsDown = 0x8309,
  kButtonWasBumped = 0x830E,
  kSoundStop = 0x9400,
  kTone = 0x9401,
  kGetTypeMode = 0x9905,
  kGetChanges = 0x9919,
  kClearChanges = 0x991A,
  kReadyPercent = 0x991B,
  kReadyRaw = 0x991C,
  kReadySi = 0x991D,
  kGetBumps = 0x991F,
};

/// The kinds of sensor and motor that a port can find on its cable.
enum class PortDevice : std::uint8_t {
  kNxtTouch = 1,
  kNxtLight = 2,
  kNxtColour = 4,
  kLargeMotor = 7,
  kMediumMotor = 8,
  kTouch = 16,
  kColour = 29,
  kUnknown = 125,
  kNone = 126,
};

/// This layer addresses a brick that is not part of a daisy chain.
constexpr int kLayer = 0;
/// Sensor operations know the motor ports A to D by numbers from this one.
constexpr int kFirstMotorPort = 16;
constexpr int kKeepType = 0;
constexpr int kKeepMode = -1;
/// In this mode a light sensor has its own light on.
constexpr int kReflectedMode = 0;
constexpr int kAmbientMode = 1;
constexpr int kCentreButton = 2;
/// The brick's counters of presses look at a touch sensor this often. A reading of it is at most a millisecond old.
constexpr int kTouchSampleMs = 10;
constexpr int kCoast = 0;
constexpr int kBrake = 1;

}  // namespace ttt::hal::ev3
