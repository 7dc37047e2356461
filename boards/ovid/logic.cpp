#include "boards/ovid/logic.hpp"

namespace ttt {
namespace boards {
namespace core {

void Ovid::tick(uint8_t closed) {
  constexpr uint16_t kLongestMs = 60000;
  const bool first_changed = first_.sample(row_, closed);
  const bool second_changed = second_.sample(row_, static_cast<uint8_t>(closed >> 3));
  row_ = static_cast<uint8_t>((row_ + 1) % kRowCount);
  status_.first = first_.closed();
  status_.second = second_.closed();
  if (first_changed || second_changed) {
    status_.steady_ms = 0;
  } else if (status_.steady_ms < kLongestMs) {
    ++status_.steady_ms;
  }
}

}  // namespace core
}  // namespace boards
}  // namespace ttt
