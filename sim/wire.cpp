#include "sim/wire.hpp"

#include <algorithm>

namespace ttt::sim {

void Wire::put(Lane& lane, std::span<const std::uint8_t> bytes, double delay_ms) {
  for (const std::uint8_t byte : bytes) {
    lane.free_at_ms = std::max(lane.free_at_ms, now_ms_) + spec_.byte_ms;
    lane.bytes.push_back({lane.free_at_ms + delay_ms, byte});
  }
}

hal::Bytes Wire::take_due(Lane& lane) {
  hal::Bytes due;
  for (; !lane.bytes.empty() && lane.bytes.front().due_ms <= now_ms_; lane.bytes.pop_front()) {
    const bool spoilt = noise_ > 0 && random_.chance(noise_);
    if (std::exchange(loses_next_, false) || cut_ || (spoilt && random_.chance(0.5))) continue;
    due.push_back(static_cast<std::uint8_t>(lane.bytes.front().byte ^ (spoilt ? 1U << random_.below(8) : 0U)));
  }
  return due;
}

void Wire::tick() {
  // A host's buffer has a size too, and nobody may be reading.
  constexpr std::size_t kHostBuffer = 4096;
  ++now_ms_;
  for (const std::uint8_t byte : take_due(outward_)) {
    brick_.receive(byte);
    if (spec_.echo && arrived_.size() < kHostBuffer) arrived_.push_back(byte);
  }
  brick_.tick();
  put(back_, brick_.take_output(), spec_.return_ms);
  for (const std::uint8_t byte : take_due(back_)) {
    last_arrival_ms_ = now_ms_;
    if (arrived_.size() < kHostBuffer) arrived_.push_back(byte);
  }
}

void Wire::open(const hal::LineSettings& /*settings*/) {
  arrived_.clear();
  if (!cut_) brick_.port_opened();
}

void Wire::write(std::span<const std::uint8_t> bytes) { put(outward_, bytes, spec_.outward_ms); }

hal::Bytes Wire::read(hal::Milliseconds timeout) {
  if (spec_.hold_ms > 0) {
    const auto released = [this] { return !arrived_.empty() && now_ms_ - last_arrival_ms_ > spec_.hold_ms; };
    if (!released()) clock_.sleep(timeout);
    return released() ? std::exchange(arrived_, {}) : hal::Bytes();
  }
  for (; arrived_.empty() && timeout > hal::Milliseconds(0); --timeout) clock_.sleep(hal::Milliseconds(1));
  return std::exchange(arrived_, {});
}

}  // namespace ttt::sim
