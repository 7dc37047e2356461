#pragma once

// This file holds the winning lines. It is C++14 with no standard library, so that firmware shares it with the host.

#include <stdint.h>

namespace ttt {
namespace game {

constexpr uint8_t kLineCount = 8;

/// The masks of the rows, columns and diagonals. Bit 0 is cell 1, so each octal digit is a row, the top one last.
constexpr uint16_t kLineBits[kLineCount] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

/// The cells of every line that `cells` fills.
constexpr uint16_t filled_lines(uint16_t cells) {
  uint16_t filled = 0;
  for (const uint16_t line : kLineBits) {
    if ((cells & line) == line) filled |= line;
  }
  return filled;
}

}  // namespace game
}  // namespace ttt
