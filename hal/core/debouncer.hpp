#pragma once

#include "hal/core/timers.hpp"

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

  /// Returns in how many samples the next edge comes, if `contact` stays as it is.
  uint16_t samples_to_edge(bool contact, uint8_t steady) const {
    return contact == level_ ? kNoTimer : differing_samples_ < steady ? ms_until(steady, differing_samples_) : 1;
  }
  /// Takes fewer samples than that at once.
  void skip(bool contact, uint16_t samples) {
    differing_samples_ = contact == level_ ? 0 : static_cast<uint8_t>(differing_samples_ + samples);
  }

  bool level() const { return level_; }

 private:
  bool level_ = false;
  uint8_t differing_samples_ = 0;
};

}  // namespace hal
}  // namespace ttt
