#pragma once

#include <optional>
#include <string>
#include <vector>

#include "controller/result.hpp"
#include "sim/faults.hpp"

namespace ttt::evaluation {

/// A drop is good if the piece lands this near the middle of its cell.
constexpr double kGoodDropMm = 8;

/// One simulated turn as the plant saw it, beside what the controller claimed.
struct Evidence {
  game::Board before;
  game::Board after;
  std::vector<sim::Drop> drops;
  /// How far from the middle of the chosen cell each piece landed that the pliers released off the platform.
  std::vector<double> drop_errors_mm;
  std::vector<const sim::Fault*> faults;
  /// How many of those had struck when the scan ended, if the turn got that far.
  std::optional<std::size_t> faults_by_end_of_scan;
  /// The cell that the strategy chose, even if the turn failed later.
  std::optional<game::Cell> chosen;
  controller::TurnResult claim;
  bool motors_off = true;
  /// A carriage fell off its rail.
  bool fell = false;
  std::vector<sim::Collision> collisions;
  /// The pliers were shut when Run was pressed.
  bool began_shut = false;
  /// The turn before this one failed under a fault, which has since been cleared.
  bool follows_failure = false;
  /// The turn ended with a fault of the robot itself, which setup had named beforehand.
  bool failed_as_foretold = false;

  [[nodiscard]] bool completed() const { return claim.code.empty(); }
  [[nodiscard]] bool under(std::string_view fault) const;
  /// Returns the fault by which a hand moved the head, or null if none did.
  [[nodiscard]] const sim::Fault* hand_on_head() const;
  /// Returns the names of the faults in alphabetical order, as in "push + shadow".
  [[nodiscard]] std::string fault_names() const;
};

struct Violation {
  /// The invariant that was broken, from 1 to 6 as docs/reliability.md numbers them.
  int invariant;
  std::string what;
};

/// Returns the first violation, and an undetectable one only if there is no other.
[[nodiscard]] std::optional<Violation> judge(const Evidence& evidence);

/// Returns whether a violation is a board that the light sensor misread under one of the pairs of faults that can
/// leave every peg as in a good scan. Both must have struck by the end of the scan, and the table must have changed
/// just as the robot claims.
[[nodiscard]] bool undetectable(const Evidence& evidence, const Violation& violation);

}  // namespace ttt::evaluation
