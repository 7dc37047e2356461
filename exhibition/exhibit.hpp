#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/checkup.hpp"
#include "base/error.hpp"
#include "base/json_object.hpp"
#include "base/json_value.hpp"
#include "base/stop.hpp"
#include "game/strategy.hpp"

/// These interfaces separate the exhibition, which is the same for every table, from the table that it serves.
namespace ttt::exhibition {

/// Something asked of the table. `POST /api/NAME` is the instruction NAME, with its body as the fields.
struct Instruction {
  std::string name;
  JsonValue fields;
};

/// What the exhibition does for its table.
class ExhibitHost {
 public:
  virtual ~ExhibitHost() = default;

  /// Returns the strategy that the operator has picked.
  [[nodiscard]] virtual game::Strategy& strategy() = 0;
  [[nodiscard]] virtual Seed next_seed() = 0;

  /// Says that the current instruction is valid and will take a while. Its caller is answered now, and other callers
  /// are turned away until it is done.
  virtual void begin() = 0;
  /// Sends the state to the viewers. This happens by itself after each instruction.
  virtual void show() = 0;
  /// Sends the viewers what changes many times a second, without the rest of the state.
  virtual void animate(const JsonObject& motion) = 0;

  /// Says that somebody is at the table, so that the idle time starts again. An instruction does this by itself.
  virtual void note_visitor() = 0;

  /// Adds a finished game against the table to the day's score. Its level is the name of the operator's strategy,
  /// unless the table plays without that and gives a `level` of its own.
  void count(game::Outcome outcome) { count(outcome, ""); }
  virtual void count(game::Outcome outcome, std::string_view level) = 0;
  /// Adds a finished game between two people to a score of its own. kVisitor stands for X, and kRobot for O.
  virtual void count_between_people(game::Outcome outcome) = 0;
  /// Counts a game that was begun, and then given up for a new one.
  virtual void count_abandoned() = 0;
  virtual void count_refusal(const ErrorCode& code) = 0;
  /// Call this once when a fault strikes, and not for each retry while it lasts.
  virtual void count_fault(const ErrorCode& code) = 0;
  /// Saves the day's figures and Exhibit::remember() together. This happens by itself after each instruction, and after
  /// a poll that has counted something.
  virtual void save() = 0;
};

/// A table on show. One thread makes every call. The StopFlag that it was built with is raised by Stop, and must end
/// whatever it is doing within 500 ms.
class Exhibit {
 public:
  virtual ~Exhibit() = default;

  /// Returns the name that picks the page's Play and Operator views, such as "plotter".
  [[nodiscard]] virtual std::string kind() const = 0;

  /// Watches the link and the table's own buttons, and is called about every 20 ms between instructions. It may return
  /// an instruction that a button stands for. It should not throw.
  [[nodiscard]] virtual std::optional<Instruction> poll(ExhibitHost& host) = 0;
  /// Carries out an instruction. Throws unknown_instruction() or any other Error, which goes to the caller unless
  /// ExhibitHost::begin() has answered it.
  virtual void carry_out(const Instruction& instruction, ExhibitHost& host) = 0;

  /// Returns why the next Run or move cannot be expected to work, or nothing if it can. It is read whenever the state
  /// is sent, so call ExhibitHost::show() when it changes. `GET /api/health` and the operator's alarm follow it.
  [[nodiscard]] virtual std::optional<Error> trouble() = 0;
  /// Runs the checks of `ttt doctor` on the table as it is connected, for `POST /api/check`. The operator reads the
  /// advice and answers the questions on the page. Throws `stopped` once `stop` is raised.
  virtual void examine(Checkup& checkup, ExhibitHost& host, const StopFlag& stop) = 0;

  /// Returns the state's `situation`: one name in snake_case for what is going on, from which the page picks its words.
  /// `idle` says that nobody has been at the table for the config's idle time.
  [[nodiscard]] virtual std::string situation(bool idle) = 0;
  /// Adds the table's fields to `GET /api/state`.
  virtual void describe(JsonObject& state) = 0;

  /// Adds what must outlive the program, as text, numbers and flags. recall() gets it back at the next start, and
  /// throws an Error if it is damaged.
  virtual void remember(JsonObject& saved) = 0;
  virtual void recall(const JsonValue& saved) = 0;
};

[[nodiscard]] Error unknown_instruction(const Instruction& instruction);

}  // namespace ttt::exhibition
