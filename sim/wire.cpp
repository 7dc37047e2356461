#include "sim/wire.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "hal/link/device_file.hpp"

namespace ttt::sim {

void Wire::put(Channel& channel, std::span<const std::uint8_t> bytes, double delay_ms) {
  channel.bytes.insert(channel.bytes.end(), bytes.begin(), bytes.end());
  double free_at_ms = std::max(channel.free_at_ms, now_ms_);
  for (std::size_t left = bytes.size(); left > 0;) {
    free_at_ms += spec_.byte_ms;
    Burst burst{std::ceil(free_at_ms + delay_ms), spec_.byte_ms == 0 ? left : 1};
    for (; burst.size < left && free_at_ms + spec_.byte_ms + delay_ms <= burst.due_ms; ++burst.size)
      free_at_ms += spec_.byte_ms;
    channel.bursts.push_back(burst);
    channel.free_at_ms = free_at_ms;
    left -= burst.size;
  }
}

std::span<const std::uint8_t> Wire::take_due(Channel& channel) {
  std::ptrdiff_t count = 0;
  for (; has_due(channel); channel.bursts.pop_front())
    count += static_cast<std::ptrdiff_t>(channel.bursts.front().size);
  due_.assign(channel.bytes.begin(), channel.bytes.begin() + count);
  channel.bytes.erase(channel.bytes.begin(), channel.bytes.begin() + count);
  if (noise_ == 0 && !loses_next_ && !cut_) return due_;

  std::size_t kept = 0;
  for (const std::uint8_t byte : due_) {
    const bool spoilt = noise_ > 0 && random_.chance(noise_);
    if (std::exchange(loses_next_, false) || cut_ || (spoilt && random_.chance(0.5))) continue;
    due_[kept++] = static_cast<std::uint8_t>(byte ^ (spoilt ? 1U << random_.below(8) : 0U));
  }
  return std::span(due_).first(kept);
}

void Wire::hand_to_host(std::span<const std::uint8_t> bytes) {
  // The host's buffer holds only this many bytes, which matters when nobody is reading.
  constexpr std::size_t kHostBuffer = 4096;
  bytes = bytes.first(std::min(bytes.size(), kHostBuffer - arrived_.size()));
  arrived_.insert(arrived_.end(), bytes.begin(), bytes.end());
}

void Wire::tick() {
  ++now_ms_;
  if (has_due(outward_)) {
    const std::span<const std::uint8_t> bytes = take_due(outward_);
    brick_.receive_all(bytes);
    if (spec_.echo) hand_to_host(bytes);
  }
  brick_.tick();
  if (brick_.has_output()) put(back_, brick_.take_output(), spec_.return_ms);
  if (has_due(back_)) {
    const std::span<const std::uint8_t> bytes = take_due(back_);
    if (!bytes.empty()) last_arrival_ms_ = now_ms_;
    hand_to_host(bytes);
  }
}

void Wire::connect() {
  port_ = PortState::kConnected;
  arrived_.clear();
  if (!cut_) brick_.port_opened();
}

void Wire::open(const hal::LineSettings& /*settings*/) {
  // Opening a connected port closes it first, and Linux does not wait for the brick to acknowledge that.
  if (port_ == PortState::kConnected && spec_.disconnect_ms > 0) {
    port_ = PortState::kDisconnecting;
    hang_up_at_ms_ = now_ms_ + spec_.disconnect_ms;
  }
  if (port_ != PortState::kDisconnecting || now_ms_ >= hang_up_at_ms_) connect();
}

void Wire::require_port() const {
  if (port_ == PortState::kDisconnecting && now_ms_ >= hang_up_at_ms_) throw hal::link_lost("of the emulated brick");
}

void Wire::write(std::span<const std::uint8_t> bytes) {
  require_port();
  if (port_ != PortState::kDisconnecting) put(outward_, bytes, spec_.outward_ms);
}

hal::Bytes Wire::read(hal::Milliseconds timeout) {
  if (spec_.hold_ms > 0) {
    const auto released = [this] { return !arrived_.empty() && now_ms_ - last_arrival_ms_ > spec_.hold_ms; };
    if (!released()) clock_.sleep(timeout);
    return released() ? std::exchange(arrived_, {}) : hal::Bytes();
  }
  if (port_ == PortState::kDisconnecting) {
    clock_.sleep(timeout);
    require_port();
    return {};
  }
  for (; arrived_.empty() && timeout > hal::Milliseconds(0); --timeout) clock_.sleep(hal::Milliseconds(1));
  return std::exchange(arrived_, {});
}

}  // namespace ttt::sim
