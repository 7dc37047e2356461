#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "game/rules.hpp"
#include "hal/clock.hpp"
#include "hal/sound.hpp"
#include "vision/light/classify.hpp"

namespace ttt::controller {

enum class Status { kMoved, kOver, kRefused, kFault };

/// The parts of a turn, in order.
enum class Phase { kConnect, kHome, kCalibrate, kScan, kChoose, kCarry, kDrop, kPark };
constexpr std::array kPhases{Phase::kConnect, Phase::kHome,  Phase::kCalibrate, Phase::kScan,
                             Phase::kChoose,  Phase::kCarry, Phase::kDrop,      Phase::kPark};

[[nodiscard]] std::string_view name(Status status);
[[nodiscard]] std::string_view name(Phase phase);

/// What became of one press of Run, or of one board put to a strategy.
struct TurnResult {
  Status status = Status::kOver;
  /// The board as it was read before the move, or nothing if the turn ended before that.
  std::optional<vision::BoardReading> reading;
  /// The move is set only if the status is kMoved.
  std::optional<game::Cell> move;
  std::string rule;
  std::optional<game::Outcome> outcome;
  /// The code and the message are set only if the status is kRefused or kFault.
  ErrorCode code;
  std::string message;
  /// The cells that a refusal is about.
  game::CellSet cells;

  /// The light readings that `reading` was made of, or that were refused.
  std::optional<vision::LightScan> scan;
  std::optional<hal::Sound> sound;
  /// The time that each phase took, on the robot's clock.
  std::array<hal::Milliseconds, kPhases.size()> phase_times{};

  /// Turns this result into the refusal or the fault that `error` describes.
  void fail(const Error& error);

  [[nodiscard]] hal::Milliseconds time() const;
  [[nodiscard]] int exit_status() const;
};

}  // namespace ttt::controller
