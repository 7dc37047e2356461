#pragma once

#include <stdint.h>

namespace ttt {
namespace hal {

/// Turns a bouncing contact, sampled at a steady rate, into clean edges.
class Debouncer {
 public:
  /// Returns true when the contact has differed from level() for `steady` samples in a row, which is an edge.
  bool sample(bool contact, uint8_t steady) {
    differing_samples_ = contact == level_ ? 0 : static_cast<uint8_t>(differing_samples_ + 1);
    if (differing_samples_ == 0 || differing_samples_ < steady) return false;
    level_ = contact;
    differing_samples_ = 0;
    return true;
  }

  bool level() const { return level_; }

 private:
  bool level_ = false;
  uint8_t differing_samples_ = 0;
};

}  // namespace hal
}  // namespace ttt
