#pragma once

#include <optional>

#include "exhibition/exhibit.hpp"
#include "exhibition/plotter/game_tracker.hpp"
#include "exhibition/plotter/last_fault.hpp"
#include "exhibition/plotter/simulator.hpp"
#include "rig/rig.hpp"

namespace ttt::exhibition {

/// Plays one turn for each press of Run, and keeps the viewers, the game and the saved state abreast of each phase.
class TurnRunner {
 public:
  /// `simulator` is null for a real robot.
  TurnRunner(rig::Rig& rig, Simulator* simulator, GameTracker& game, LastFault& last_fault)
      : rig_(rig), simulator_(simulator), game_(game), last_fault_(last_fault) {}

  /// Whatever goes wrong is in the result, and is not thrown.
  [[nodiscard]] controller::TurnResult run(const controller::Hardware& hardware, const controller::Config& config,
                                           ExhibitHost& host);
  void forget_last_result() { last_.reset(); }

  /// Returns how many turns have been started. The count goes on through a restart.
  [[nodiscard]] int turns() const { return turns_; }
  void set_turns(int turns) { turns_ = turns; }

  void describe(JsonObject& state) const;

 private:
  struct TurnInProgress {
    controller::Expectation before;
    controller::Phase phase = controller::Phase::kConnect;
    controller::TurnResult so_far;
    std::optional<game::Cell> dropping;
  };

  void enter(controller::Phase phase, const controller::TurnResult& so_far, ExhibitHost& host);
  void update_game(const controller::TurnResult& so_far, ExhibitHost& host);
  void publish(const controller::TurnResult& result);

  rig::Rig& rig_;
  Simulator* simulator_;
  GameTracker& game_;
  LastFault& last_fault_;
  int turns_ = 0;
  std::optional<TurnInProgress> turn_;
  std::optional<JsonObject> last_;
};

}  // namespace ttt::exhibition
