#pragma once

#include <map>
#include <optional>
#include <vector>

#include "base/stop.hpp"
#include "hal/rcx/link.hpp"
#include "hal/rcx/move_packing.hpp"

namespace ttt::hal::rcx::moves {

/// Starts a move whose settings are on the brick, and follows it to its end. The link would be idle while the head
/// moves, so each result is fetched as soon as the brick has it.
class Monitor {
 public:
  Monitor(Link& link, Clock& clock, const StopFlag& stop, const Move& move, const Packing& packing);

  /// Unless the move is done, the caller has to halt the brick.
  [[nodiscard]] MoveReport run();

 private:
  /// Returns the brick's status, or nothing if the move ended without one.
  [[nodiscard]] std::optional<int> follow();
  /// Fetches the next result that the brick should come to have. Returns false if it has not got it yet.
  bool collect();
  [[nodiscard]] int result(Variable variable);
  [[nodiscard]] AxisTrace trace(Motor axis, int count);

  Link& link_;
  Clock& clock_;
  const StopFlag& stop_;
  const Move& move_;
  const Packing& packing_;
  std::vector<Variable> awaited_;
  std::map<Variable, int> results_;
  MoveReport report_;
};

}  // namespace ttt::hal::rcx::moves
