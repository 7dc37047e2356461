#pragma once

// A device ticks its runners once a millisecond. The simulator also asks them when they will next act, if the switches
// stay as they are, and skips the milliseconds before that. A runner may name a time at which it turns out to do
// nothing, but never too late a one.

#include <stdint.h>

namespace ttt {
namespace hal {

constexpr uint16_t kNoTimer = UINT16_MAX;

/// Returns how many ticks a counter needs to reach `due_ms`, or kNoTimer if it is there already.
inline uint16_t ms_until(uint16_t due_ms, uint16_t counted_ms) {
  return counted_ms < due_ms ? static_cast<uint16_t>(due_ms - counted_ms) : kNoTimer;
}

inline uint16_t sooner(uint16_t one_ms, uint16_t other_ms) { return one_ms < other_ms ? one_ms : other_ms; }

/// Adds to a counter, which stops at its largest value.
inline void count_up(uint16_t& counted_ms, uint16_t by_ms) {
  counted_ms = counted_ms < UINT16_MAX - by_ms ? static_cast<uint16_t>(counted_ms + by_ms) : uint16_t{UINT16_MAX};
}

}  // namespace hal
}  // namespace ttt
