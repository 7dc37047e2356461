#pragma once

#include <string>
#include <utility>

#include "base/json_object.hpp"
#include "boards/grid/connection.hpp"
#include "boards/grid/match.hpp"
#include "game/strategy.hpp"

namespace ttt::boards {

/// This names a kind of prompt in snake_case, as scripts and the page see it. A table may declare more of its own.
struct PromptCode {
  std::string_view name;
  /// This is set if the prompt turns down something that a player did.
  bool objects = false;

  bool operator==(const PromptCode&) const = default;
};

/// A prompt is what a table has to say to the people at it.
struct Prompt {
  static constexpr PromptCode kWait{"wait"};
  static constexpr PromptCode kYourMove{"your_move"};
  static constexpr PromptCode kOver{"over"};
  static constexpr PromptCode kTaken{"taken", true};
  /// A table that cannot move pieces asks for help with these two.
  static constexpr PromptCode kMoveForComputer{"move_for_computer"};
  static constexpr PromptCode kClearBoard{"clear_board"};

  PromptCode code = kWait;
  /// These are the cells that the prompt is about.
  CellSet cells;
  std::optional<Move> move;
  /// If this is set, the cells are targets that the player has only so long to hit.
  std::optional<int> time_limit_ms;

  bool operator==(const Prompt&) const = default;
};

class MatchListener {
 public:
  virtual ~MatchListener() = default;
  /// A move has been made, and `match` already has it.
  virtual void moved(const Match& match, const PlayedMove& played) = 0;
  /// A game with at least one move is over, or has been given up if it has no outcome.
  virtual void ended(const Match& match) = 0;
};

/// This is the host's side of a table. It referees, and plays the computer's moves.
class GameLoop {
 public:
  struct Parts {
    hal::uno::Link& link;
    MatchListener& listener;
    Seed seed;
  };

  virtual ~GameLoop() = default;

  /// Talks to the table once, connecting if need be, and acts on its answer. Call it every few milliseconds. After a
  /// fault of the link or the strategy, the game goes on where it was.
  virtual void step(game::Strategy& strategy) = 0;
  /// Begins a new game.
  virtual void restart();
  /// Gives up the game, and waits as after the program's start.
  virtual void set_aside() { restart(); }
  /// Returns whether step() ever asks the strategy.
  [[nodiscard]] virtual bool uses_strategy() const = 0;
  /// Names the computer's way of playing for the day's figures, where it uses no strategy.
  [[nodiscard]] virtual std::string_view level_without_strategy() const { return match_.rules().name(); }
  /// Puts the prompt into a sentence or two, which are empty while the table is only waiting.
  [[nodiscard]] virtual std::string describe_prompt() const;
  /// Does on a simulated table what a helper beside a real one would do for the computer. Most tables need no helper.
  virtual void assist(Model& /*model*/) const {}
  /// Undoes on a simulated table whatever the prompt objects to, if that has left a trace.
  virtual void put_right(Model& /*model*/) const {}
  /// Has the simulated hand, which is at rest, do what a person means by pointing at a cell in the table's picture.
  virtual void point_at(Cell cell, Model& model) { model.tap(cell, side_at_hand()); }
  /// Returns the side of a new piece that a player brings.
  [[nodiscard]] Piece side_at_hand() const {
    return two_people_ ? match_.mover().value_or(Piece::kVisitor) : Piece::kVisitor;
  }

  /// Returns the prompt's `code`, `cells`, `from`, `to` and `message`.
  [[nodiscard]] JsonObject prompt_json() const;
  [[nodiscard]] const Match& match() const { return match_; }
  [[nodiscard]] const Prompt& prompt() const { return prompt_; }
  [[nodiscard]] bool two_people() const { return two_people_; }

 protected:
  GameLoop(const Parts& parts, const Match& start, bool two_people)
      : link_(parts.link),
        random_(parts.seed),
        listener_(parts.listener),
        start_(start),
        match_(start),
        two_people_(two_people) {}

  void play(const PlayedMove& played);
  [[nodiscard]] bool computers_turn() const { return !two_people_ && match_.mover() == Piece::kRobot; }
  /// Asks for the strategy's move in plain tic-tac-toe.
  [[nodiscard]] PlayedMove consult(game::Strategy& strategy);

  hal::uno::Link& link_;
  Random random_;
  Prompt prompt_;

 private:
  MatchListener& listener_;
  Match start_;
  Match match_;
  bool two_people_;
};

}  // namespace ttt::boards
