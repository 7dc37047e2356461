#pragma once

#include <optional>
#include <string>
#include <vector>

#include "controller/result.hpp"
#include "sim/faults.hpp"

namespace ttt::evaluation {

/// One simulated turn as the plant saw it, beside what the controller claimed.
struct Evidence {
  game::Board before;
  game::Board after;
  std::vector<sim::Drop> drops;
  std::vector<const sim::Fault*> faults;
  /// The cell that the strategy chose, even if the turn failed later.
  std::optional<game::Cell> chosen;
  controller::TurnResult claim;
  bool motors_off = true;
  /// The turn before this one failed under a fault, which has since been cleared.
  bool follows_failure = false;

  [[nodiscard]] bool completed() const { return claim.code.empty(); }
  [[nodiscard]] bool under(std::string_view fault) const;
  /// Returns the names of the faults in alphabetical order, as in "push + shadow".
  [[nodiscard]] std::string fault_names() const;
};

struct Violation {
  /// The invariant that was broken, from 1 to 4 as docs/reliability.md numbers them.
  int invariant;
  std::string what;
};

[[nodiscard]] std::optional<Violation> judge(const Evidence& evidence);

/// Returns whether a false claim came from one of the pairs of faults that can leave every sensor reading as in a good
/// turn.
[[nodiscard]] bool undetectable(const Evidence& evidence, const Violation& violation);

}  // namespace ttt::evaluation
