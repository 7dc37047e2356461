#include "sim/wire.hpp"

#include <algorithm>

#include "hal/link/device_file.hpp"

namespace ttt::sim {

void Wire::put(Channel& channel, std::span<const std::uint8_t> bytes, double delay_ms) {
  for (const std::uint8_t byte : bytes) {
    channel.free_at_ms = std::max(channel.free_at_ms, now_ms_) + spec_.byte_ms;
    channel.bytes.push_back({channel.free_at_ms + delay_ms, byte});
  }
}

void Wire::deliver_due(Channel& channel, const auto& deliver) {
  for (; !channel.bytes.empty() && channel.bytes.front().due_ms <= now_ms_; channel.bytes.pop_front()) {
    const bool spoilt = noise_ > 0 && random_.chance(noise_);
    if (std::exchange(loses_next_, false) || cut_ || (spoilt && random_.chance(0.5))) continue;
    deliver(static_cast<std::uint8_t>(channel.bytes.front().byte ^ (spoilt ? 1U << random_.below(8) : 0U)));
  }
}

void Wire::tick() {
  // The host's buffer holds only this many bytes, which matters when nobody is reading.
  constexpr std::size_t kHostBuffer = 4096;
  ++now_ms_;
  deliver_due(outward_, [this](std::uint8_t byte) {
    brick_.receive(byte);
    if (spec_.echo && arrived_.size() < kHostBuffer) arrived_.push_back(byte);
  });
  brick_.tick();
  if (brick_.has_output()) put(back_, brick_.take_output(), spec_.return_ms);
  deliver_due(back_, [this](std::uint8_t byte) {
    last_arrival_ms_ = now_ms_;
    if (arrived_.size() < kHostBuffer) arrived_.push_back(byte);
  });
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
