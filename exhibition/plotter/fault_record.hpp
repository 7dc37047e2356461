#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "base/checkup.hpp"
#include "base/json_object.hpp"
#include "base/json_value.hpp"
#include "controller/result.hpp"

namespace ttt::exhibition {

/// Returns whether a refusal is about what visitors did with the pieces, so that nothing is wrong with the robot.
[[nodiscard]] bool is_about_the_pieces(const ErrorCode& code);
/// Returns whether the referee refused the turn and named cells to put back.
[[nodiscard]] bool is_foul(const controller::TurnResult& result);
/// Returns the refusal or fault of a turn that had one.
[[nodiscard]] Error error_of(const controller::TurnResult& result);

/// What is known to be wrong with the plotter. A fault stands until the part that failed has been seen to work.
class FaultRecord {
 public:
  /// The parts that are proved one by one, in the order in which a turn needs them.
  enum class Part {
    kLink,         ///< It is proved by a connection.
    kHeadAndEyes,  ///< They are proved by reading the whole board and parking.
    kStrategy,     ///< It is proved by a move, and is forgotten with a change of strategy.
    kPliers,       ///< They are proved by a piece that lands.
  };

  struct Fault {
    Error error;
    /// The cells that could not be read, or the one that a piece missed.
    game::CellSet cells;
    std::int64_t unix_s = 0;
  };

  /// Takes in what is wrong with the link now.
  void follow_link(const std::optional<Error>& trouble);
  /// Takes in a finished turn, after follow_link(). `dropping` is the cell over which the pliers opened.
  void follow_turn(const controller::TurnResult& result, std::optional<game::Cell> dropping);
  /// Takes in the findings of a morning check that ran to its end, after follow_link().
  void follow_check(const std::vector<Finding>& findings);
  /// A Stop is no fault, and while the link is down it explains every other, so neither is noted.
  void note(Part part, const Error& error, game::CellSet cells = {});
  void clear(Part part);
  /// Returns the code of each breakdown since the last call. A part that fails again before it is mended is no new one.
  [[nodiscard]] std::vector<ErrorCode> take_breakdowns() { return std::exchange(breakdowns_, {}); }

  [[nodiscard]] bool stands(Part part) const { return standing_.contains(part); }
  /// Returns the fault that the next turn would meet first, or null.
  [[nodiscard]] const Fault* first() const { return standing_.empty() ? nullptr : &standing_.begin()->second; }

  /// Adds `last_fault` and `mended_fault`.
  void describe(JsonObject& state) const;
  /// These two carry a fault of the head, the eyes or the pliers through a restart. recall() throws `bad_field`.
  void remember(JsonObject& saved) const;
  [[nodiscard]] static FaultRecord recall(const JsonValue& saved);

 private:
  void note_failed_turn(const controller::TurnResult& result, std::optional<game::Cell> dropping);

  std::map<Part, Fault> standing_;
  std::optional<Fault> mended_;
  std::vector<ErrorCode> breakdowns_;
  bool last_turn_disturbed_ = false;
};

}  // namespace ttt::exhibition
