#include "sim/rcx/receiver.hpp"

#include <algorithm>
#include <utility>

#include "hal/rcx/frame.hpp"

namespace ttt::sim::rcx {
namespace {

using namespace hal::rcx;

constexpr int kLongestPauseMs = 30;
/// A transfer begins with its opcode, its number and its length.
constexpr std::size_t kTransferHead = 5;
constexpr std::size_t kLongestPayload = 256;

}  // namespace

void Receiver::reset() {
  header_seen_ = 0;
  unconfirmed_.reset();
  payload_.clear();
}

void Receiver::tick() {
  silent_ms_ = std::min(silent_ms_ + 1, kLongestPauseMs);
  if (silent_ms_ == kLongestPauseMs) reset();
}

std::size_t Receiver::payload_size() const {
  if (payload_.empty()) return 1;
  if ((payload_[0] & ~kToggle) != kTransfer) return 1 + argument_count(payload_[0]);
  return kTransferHead + 1 + (payload_.size() < kTransferHead ? 0 : static_cast<std::uint16_t>(word_at(payload_, 3)));
}

std::optional<hal::Bytes> Receiver::receive(std::uint8_t byte) {
  silent_ms_ = 0;
  if (header_seen_ < kHeader.size()) {
    header_seen_ = byte == kHeader[header_seen_] ? header_seen_ + 1 : byte == kHeader[0] ? 1 : 0;
    return std::nullopt;
  }
  if (!unconfirmed_) {
    unconfirmed_ = byte;
    return std::nullopt;
  }
  const std::uint8_t value = *std::exchange(unconfirmed_, std::nullopt);
  const bool valid = byte == low(~value) && payload_size() <= kLongestPayload;
  if (valid && payload_.size() < payload_size()) {
    payload_.push_back(value);
    return std::nullopt;
  }
  std::optional<hal::Bytes> request;
  if (valid && value == checksum(payload_)) request = payload_;
  reset();
  return request;
}

}  // namespace ttt::sim::rcx
