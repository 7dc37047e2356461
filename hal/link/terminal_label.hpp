#pragma once

#include "hal/link/transport.hpp"

/// An emulator's pseudo-terminal may stand in for a USB tower or a HID device, and the driver must know which. The
/// emulator says so in the terminal's window size, the one setting that no serial program has a use for.
namespace ttt::hal {

void label_terminal(int terminal, Transport::Kind kind);

/// Returns kSerial for a terminal without a label.
[[nodiscard]] Transport::Kind labelled_kind(int terminal);

}  // namespace ttt::hal
