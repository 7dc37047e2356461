#pragma once

#include "boards/error_codes.hpp"
#include "boards/grid/logic.hpp"
#include "boards/grid/model.hpp"
#include "hal/clock.hpp"
#include "hal/uno/link.hpp"

namespace ttt::boards {

/// This is the link to a table's Uno, real or emulated, together with that table's time.
class UnoConnection : public hal::Clock {
 public:
  [[nodiscard]] virtual hal::uno::Link& link() = 0;
  /// Returns null for a real table.
  [[nodiscard]] virtual Model* model() const = 0;
};

/// Sends a table its command, and returns what it senses. Throws the faults of the link, and `keeps_restarting`.
template <typename Status, typename Command>
[[nodiscard]] Status exchange(hal::uno::Link& link, const Command& command) {
  constexpr int kTries = 3;
  if (!link.connected()) link.connect();
  for (int tries = 0; tries < kTries; ++tries) {
    if (const auto reply = link.request(core::kExchange, command)) return link.read<Status>(*reply);
  }
  throw fault(
      codes::kKeepsRestarting, "The Arduino restarts again and again.",
      "Give the servos and pixels a supply of their own, and check that its ground is joined to the Arduino's.");
}

}  // namespace ttt::boards
