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
  static constexpr PromptCode kMoveForComputer = Prompt::kMoveForComputer;
  static constexpr PromptCode kClearBoard = Prompt::kClearBoard;
  static constexpr PromptCode kOutOfReach{"out_of_reach", true};
  static constexpr PromptCode kPutBack{"put_back", true};
  static constexpr PromptCode kUnclear{"unclear", true};
  static constexpr PromptCode kPickToken{"pick_token", true};

  OvidLoop(const Parts& parts, const OvidSettings& settings);

  void step(game::Strategy& strategy) override;
  void restart() override;
  [[nodiscard]] bool uses_strategy() const override { return !two_people() && !solver_; }
  [[nodiscard]] std::string describe_prompt() const override;
  [[nodiscard]] std::string_view level_without_strategy() const override { return "solver"; }
  /// Moves the computer's tokens, and clears the board for a new game.
  void assist(Model& model) const override;
  void put_right(Model& model) const override;
  /// Brings a new token, lifts one of the mover's, or puts the lifted one down. The other side's tokens stay as they
  /// are.
  void point_at(Cell cell, Model& model) override;

 private:
  [[nodiscard]] std::string describe_reach(Cell from) const;
  [[nodiscard]] bool slides(Piece side) const;
  void follow(const Board& sensed);
  [[nodiscard]] Prompt explain(const Board& sensed) const;
  [[nodiscard]] PlayedMove solve();

  OvidSettings settings_;
  std::optional<Solver> solver_;
  /// This is the computer's move, which a person has yet to make for it.
  std::optional<PlayedMove> requested_;
  /// This says why the simulated hand did nothing at the last tap, if so.
  std::optional<Prompt> declined_;
  /// This says whether the board has been empty since this game was set up.
  bool cleared_ = false;
};

}  // namespace ttt::boards
