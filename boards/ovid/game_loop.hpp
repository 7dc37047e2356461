#pragma once

#include "boards/grid/game_loop.hpp"
#include "boards/ovid/logic.hpp"
#include "boards/ovid/settings.hpp"
#include "boards/ovid/solver.hpp"

namespace ttt::boards {

struct Sensed {
  Board board;
  /// In these holes both reed switches are closed.
  CellSet unclear;
};

[[nodiscard]] Sensed read_holes(const core::OvidStatus& status, Sensors sensors);

/// Referees a board that senses its tokens. It accepts a move only when the whole board shows the position after a
/// legal one, so whatever hands do in between is harmless. An empty board begins the next game.
class OvidLoop : public GameLoop {
 public:
  static constexpr PromptCode kLifted{"lifted"};
  static constexpr PromptCode kMoveForComputer{"move_for_computer"};
  static constexpr PromptCode kOutOfReach{"out_of_reach"};
  static constexpr PromptCode kPutBack{"put_back"};
  static constexpr PromptCode kUnclear{"unclear"};
  static constexpr PromptCode kClearBoard{"clear_board"};

  OvidLoop(const Parts& parts, const OvidSettings& settings);

  void step(game::Strategy& strategy) override;
  void restart() override;
  [[nodiscard]] bool uses_strategy() const override { return !two_people() && !solver_; }
  [[nodiscard]] std::string describe_prompt() const override;
  /// Moves the computer's tokens, and puts back whatever the referee objects to.
  void assist(Model& model) const override;

 private:
  [[nodiscard]] std::string describe_reach(Cell from) const;
  void follow(const Board& sensed);
  [[nodiscard]] Prompt explain(const Board& sensed) const;
  [[nodiscard]] PlayedMove solve();

  OvidSettings settings_;
  std::optional<Solver> solver_;
  /// This is the computer's move, which a person has yet to make for it.
  std::optional<PlayedMove> requested_;
  /// This says whether the board has been empty since this game was set up.
  bool cleared_ = false;
};

}  // namespace ttt::boards
