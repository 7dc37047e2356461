#pragma once

// Moves and rotations end alike: the axes settle, and the pliers or the light sensor do their work.

#include "hal/core/move.hpp"
#include "hal/ev3/slice_loop.hpp"

namespace ttt::hal::ev3::moves {

using enum Type;

/// This covers the powers of both axes.
constexpr Variable kAnyAxisPower = global(k16, 0);

constexpr Variable kStage = global(k8, 3);
enum Stage : std::uint8_t { kUnstarted, kTravelling, kSettling, kBefore, kWarming, kLit, kCooling, kLast };
/// A stage ends once this time has come and it has no samples left to take.
constexpr Variable kStageDueMs = global(k32, 12);
constexpr Variable kSamplesLeft = global(k16, 28);
// These are sums of readings in per cent. The first is the current one, which at the end is that after the lamp.
constexpr Variable kSum = global(kFloat, 64);
constexpr Variable kSumBefore = global(kFloat, 68);
constexpr Variable kSumLit = global(kFloat, 72);

class WorkLoop : public SliceLoop {
 protected:
  explicit WorkLoop(const Move& move) : SliceLoop(move.deadline_ms), move_(move) {}
  ~WorkLoop() = default;

  /// Writes the stages that follow kTravelling, which ends when neither axis has power. If the flag `stalled` is set
  /// once the axes have settled, the work is left out.
  void run_stages(std::optional<Variable> stalled = std::nullopt);

  const Move& move_;

 private:
  void begin_wait(Stage stage, int time_ms);
  void begin_sum(Stage stage, int samples);
  void look(Label done);
};

/// Returns the mode of the light sensor for a move's work, or kKeepMode if there is no look.
[[nodiscard]] int light_mode_for(const Move& move);
/// Puts the means of a finished look into `report`. Returns false if the light sensor gave no value.
[[nodiscard]] bool take_look(const Reply& reply, const Move& move, MoveReport& report);

}  // namespace ttt::hal::ev3::moves
