#pragma once

#include <optional>

#include "exhibition/exhibit.hpp"
#include "exhibition/plotter/game_tracker.hpp"
#include "exhibition/plotter/simulator.hpp"
#include "rig/rig.hpp"

namespace ttt::exhibition {

/// Plays one turn for each press of Run, and keeps the viewers, the game and the saved state abreast of each phase.
class TurnRunner {
 public:
  /// `simulator` is null for a real robot.
  TurnRunner(rig::Rig& rig, Simulator* simulator, GameTracker& game) : rig_(rig), simulator_(simulator), game_(game) {}

  struct Turn {
    controller::TurnResult result;
    /// The cell over which the pliers may have opened.
    std::optional<game::Cell> dropping;
  };
  /// Whatever goes wrong is in the result, and is not thrown.
  [[nodiscard]] Turn run(const controller::Hardware& hardware, const controller::Config& config, ExhibitHost& host);
  /// Returns the cell of a turn that is in its phase `drop`.
  [[nodiscard]] std::optional<game::Cell> dropping() const;

  /// Returns the latest turn's result from the moment that it parks, or null once that is out of date.
  [[nodiscard]] const controller::TurnResult* result() const { return result_ ? &*result_ : nullptr; }
  /// Returns whether the simulator's board has changed since that result.
  [[nodiscard]] bool touched() const { return simulator_ != nullptr && simulator_->board() != table_at_result_; }
  void outdate_result() { result_.reset(); }
  /// Call this when the robot has been attended to. That puts no piece back, so a foul still stands.
  void outdate_result_unless_foul();
  /// Also takes the result out of the state's `last`.
  void forget_last_result();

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
  int turns_ = 0;
  std::optional<TurnInProgress> turn_;
  std::optional<JsonObject> last_;
  std::optional<controller::TurnResult> result_;
  game::Board table_at_result_;
};

}  // namespace ttt::exhibition
