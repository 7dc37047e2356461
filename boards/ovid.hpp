#pragma once

#include "boards/core/ovid.hpp"
#include "boards/solver.hpp"
#include "boards/table.hpp"

namespace ttt::boards {

enum class Sensors {
  kReed,        ///< An X closes a hole's first contact, and an O its second.
  kOptical,     ///< Any token opens the first by breaking a beam. The magnet in an O closes the second.
  kReflective,  ///< The same, but a token closes the first.
};

struct OvidSpec {
  Players players = Players::kVisitorFirst;
  Rules rules = Rules::kLines;
  Sensors sensors = Sensors::kReed;
  int settle_ms = 0;
};

struct Sensed {
  Board board;
  /// Holes whose two reed switches are both closed.
  CellSet unclear;
};

[[nodiscard]] Sensed read_holes(const core::OvidStatus& status, Sensors sensors);

/// Referees a board that senses its tokens. It takes nothing for a move but the whole board after a legal one, so
/// whatever hands do in between is harmless. An empty board begins the next game.
class Ovid : public Table {
 public:
  Ovid(const Parts& parts, const OvidSpec& spec);

  void step(game::Strategy& strategy) override;
  void restart() override;
  [[nodiscard]] bool uses_strategy() const override { return !two_people() && !solver_; }

 private:
  void follow(const Board& sensed);
  [[nodiscard]] Prompt explain(const Board& sensed) const;
  [[nodiscard]] Played solve();

  OvidSpec spec_;
  std::optional<Solver> solver_;
  /// The computer's move, which a person has yet to make for it.
  std::optional<Played> ordered_;
  /// Whether the board has been empty since this game was set up.
  bool cleared_ = false;
};

}  // namespace ttt::boards
