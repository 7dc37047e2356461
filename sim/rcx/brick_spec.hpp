#pragma once

namespace ttt::sim::rcx {

enum class Firmware { kNone, kVersion1, kVersion2 };

/// These figures differ from brick to brick, or are not known for sure.
struct BrickSpec {
  Firmware firmware = Firmware::kVersion1;
  /// One instruction takes this long while one task is busy.
  double instruction_ms = 3.2;
  /// Every busy task gets one instruction in each round, and each beyond the first lengthens the round by this share.
  double share_for_each_task = 0.08;
  /// At 1 a motor's speed follows its power. At 0 it does not slow at all, which is nearly true of an unloaded motor,
  /// because it floats between the pulses.
  double power_sensitivity = 1;
  /// A pressed touch sensor gives this raw value. A light press gives 133 or more.
  int pressed_raw = 49;
  /// An idle brick switches itself off after this time, until it is given another; 0 is never. A real one starts with
  /// about 15, but nobody could switch a served emulator on again.
  int power_down_minutes = 0;
};

}  // namespace ttt::sim::rcx
