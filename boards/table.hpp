#pragma once

#include <string>
#include <utility>

#include "boards/core/logic.hpp"
#include "boards/match.hpp"
#include "game/strategy.hpp"
#include "hal/uno/link.hpp"

namespace ttt::boards {

/// Somebody is X. O is the computer or a second person.
enum class Players { kVisitorFirst, kComputerFirst, kTwoPeople };

/// What a table has to say to the people at it.
struct Prompt {
  enum class Code {
    kWait,
    kYourMove,
    kOver,
    kTaken,
    kTwoButtons,
    kLifted,
    kMoveForComputer,
    kOutOfReach,
    kPutBack,
    kUnclear,
    kClearBoard,
    kPressRestart,
    kMole,
  };

  Code code = Code::kWait;
  /// The cells that it is about.
  CellSet cells;
  std::optional<Move> move;

  bool operator==(const Prompt&) const = default;
  /// The tokens do not lie as the game has them, and a person must mend that.
  [[nodiscard]] bool objects() const { return code >= Code::kOutOfReach && code <= Code::kClearBoard; }
};

/// In snake_case, as in "your_move".
[[nodiscard]] std::string_view name(Prompt::Code code);

struct Played {
  Move move;
  /// The computer's rule, or for a mole "hit", "miss" or "wrong_pad". Empty for a person's move.
  std::string reason;
  std::optional<int> reaction_ms;
};

class Listener {
 public:
  virtual ~Listener() = default;
  /// `match` has the move in it.
  virtual void moved(const Match& match, const Played& played) = 0;
  /// A game with at least one move is over, or has been given up if it has no outcome.
  virtual void ended(const Match& match) = 0;
};

/// The host's side of a table: it referees, and plays the computer's moves.
class Table {
 public:
  struct Parts {
    hal::uno::Link& link;
    Listener& listener;
    Seed seed;
  };

  virtual ~Table() = default;

  /// Talks to the table once, connecting if need be, and acts on its answer. Call it every few milliseconds. After a
  /// fault of the link or the strategy, the game goes on where it was.
  virtual void step(game::Strategy& strategy) = 0;
  /// Begins a new game.
  virtual void restart();
  /// Whether step() ever asks the strategy.
  [[nodiscard]] virtual bool uses_strategy() const = 0;

  [[nodiscard]] const Match& match() const { return match_; }
  [[nodiscard]] const Prompt& prompt() const { return prompt_; }
  [[nodiscard]] bool two_people() const { return two_people_; }

 protected:
  Table(const Parts& parts, const Match& start, bool two_people)
      : link_(parts.link),
        random_(parts.seed),
        listener_(parts.listener),
        start_(start),
        match_(start),
        two_people_(two_people) {}

  void play(const Played& played);
  [[nodiscard]] bool computers_turn() const { return !two_people_ && match_.mover() == Piece::kRobot; }
  /// The strategy's move in plain tic-tac-toe.
  [[nodiscard]] Played consult(game::Strategy& strategy);

  hal::uno::Link& link_;
  Random random_;
  Prompt prompt_;

 private:
  Listener& listener_;
  Match start_;
  Match match_;
  bool two_people_;
};

[[nodiscard]] std::uint16_t pulse_us(int degrees);

/// Throws the fault `keeps_restarting`.
[[noreturn]] void give_up_on_restarts();

/// Sends a table its orders, and returns what it senses.
template <typename Status, typename Orders>
[[nodiscard]] Status exchange(hal::uno::Link& link, const Orders& orders) {
  constexpr int kTries = 3;
  if (!link.connected()) link.connect();
  for (int tries = 0; tries < kTries; ++tries) {
    if (const auto reply = link.request(core::kExchange, orders)) return link.read<Status>(*reply);
  }
  give_up_on_restarts();
}

}  // namespace ttt::boards
