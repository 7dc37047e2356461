#pragma once

#include <memory>

#include "controller/board_scanner.hpp"
#include "controller/time_limited_device.hpp"
#include "controller/turn.hpp"
#include "motion/mechanism.hpp"
#include "motion/pneumatic/pressure_keeper.hpp"

namespace ttt::controller {

/// Carries out each of the eight steps of one turn, and keeps the account of what they did.
class Robot {
 public:
  Robot(const Hardware& hardware, const TurnRequest& request);

  void calibrate();
  [[nodiscard]] game::Board scan_board();
  [[nodiscard]] game::Cell choose(const game::Board& board);
  void place_piece(game::Cell cell);
  void announce(std::optional<game::Outcome> outcome);
  void return_to_neutral();

  /// Stops the motors and signals the refusal or fault. A head that knows its place is parked; one that has lost it
  /// stays where it is.
  void give_up(const Error& error);
  [[nodiscard]] TurnResult finish();

 private:
  void begin(Phase phase);
  void account_time();
  /// Releases the piece, and returns whether it was seen to land in `cell`.
  [[nodiscard]] bool drop_into(game::Cell cell);
  void play(hal::Sound sound);
  void point_at_trouble();

  Hardware hardware_;
  const TurnRequest& request_;
  TimeLimitedDevice device_;
  motion::pneumatic::PressureKeeper air_;
  std::unique_ptr<motion::Mechanism> mechanism_;
  ObservedCarrier carrier_;
  std::unique_ptr<BoardScanner> scanner_;
  TurnResult result_;
  bool connected_ = false;
  Phase phase_ = Phase::kConnect;
  hal::Milliseconds phase_start_;
};

}  // namespace ttt::controller
