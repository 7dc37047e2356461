#pragma once

#include "boards/grid/logic.hpp"

namespace ttt {
namespace boards {
namespace core {

constexpr hal::uno::Identity kOvidFirmware{"ovid", 1};

/// The command is empty, because the board only senses.
struct OvidCommand {};

/// Each hole has two contacts. What they mean depends on the sensors, which only the host knows.
struct OvidStatus {
  Cells first = 0;
  Cells second = 0;
  uint16_t steady_ms = 0;
};

template <typename Io>
void serialize(Io& /*io*/, OvidCommand& /*command*/) {}

template <typename Io>
void serialize(Io& io, OvidStatus& status) {
  io(status.first, status.second, status.steady_ms);
}

class Ovid final : public Logic<OvidCommand, OvidStatus> {
 public:
  Ovid() : Logic(kOvidFirmware) {}

  /// Returns the row of holes to read for the next tick.
  uint8_t row() const { return row_; }
  /// Call this once a millisecond. Bits 0 to 2 are the row's first contacts, and bits 3 to 5 its second ones.
  void tick(uint8_t closed);

 private:
  void forget_presses() override {}

  Contacts first_;
  Contacts second_;
  uint8_t row_ = 0;
};

}  // namespace core
}  // namespace boards
}  // namespace ttt
