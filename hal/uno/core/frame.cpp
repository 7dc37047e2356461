#include "hal/uno/core/frame.hpp"

namespace ttt {
namespace hal {
namespace uno {
namespace {

// The byte stuffing of SLIP: kEdge stands only between frames, so a damaged length cannot swallow the next one.
constexpr uint8_t kEdge = 0xC0;
constexpr uint8_t kEscape = 0xDB;
constexpr uint8_t kEscapedEdge = 0xDC;
constexpr uint8_t kEscapedEscape = 0xDD;

enum Position : uint8_t { kTag, kSequence, kLength, kValue };
constexpr uint8_t kChecksumSize = 4;

int whole_size(const Frame& frame) { return kValue + frame.length + kChecksumSize; }

}  // namespace

void Checksum::add(uint8_t byte) {
  state_ ^= byte;
  for (uint8_t bit = 0; bit < 8; ++bit) state_ = (state_ & 1U) != 0 ? (state_ >> 1U) ^ 0xEDB88320UL : state_ >> 1U;
}

void FrameEncoder::begin(const Frame& frame) {
  *this = FrameEncoder();
  frame_ = &frame;
}

uint8_t FrameEncoder::next() {
  if (!opened_) {
    opened_ = true;
    return kEdge;
  }
  if (owed_ != 0) {
    const uint8_t byte = owed_;
    owed_ = 0;
    return byte;
  }
  if (position_ == whole_size(*frame_)) {
    frame_ = nullptr;
    return kEdge;
  }
  const uint8_t byte = next_unescaped();
  if (byte != kEdge && byte != kEscape) return byte;
  owed_ = byte == kEdge ? kEscapedEdge : kEscapedEscape;
  return kEscape;
}

uint8_t FrameEncoder::next_unescaped() {
  const uint8_t position = position_++;
  const int past_value = position - kValue - frame_->length;
  if (past_value >= 0) return static_cast<uint8_t>(checksum_.value() >> (8 * past_value));
  const uint8_t header[] = {frame_->tag, frame_->sequence, frame_->length};
  const uint8_t byte = position < kValue ? header[position] : frame_->value[position - kValue];
  checksum_.add(byte);
  return byte;
}

bool FrameDecoder::take(uint8_t byte) {
  if (byte == kEdge) {
    const bool sound = !spoilt_ && !escaped_ && position_ == whole_size(frame_) && checksum_.matches();
    checksum_ = Checksum();
    position_ = 0;
    escaped_ = spoilt_ = false;
    return sound;
  }
  if (escaped_) {
    escaped_ = false;
    spoilt_ = spoilt_ || (byte != kEscapedEdge && byte != kEscapedEscape);
    store(byte == kEscapedEdge ? kEdge : kEscape);
  } else if (byte == kEscape) {
    escaped_ = true;
  } else {
    store(byte);
  }
  return false;
}

void FrameDecoder::store(uint8_t byte) {
  spoilt_ = spoilt_ || position_ == whole_size(frame_) || (position_ == kLength && byte > kLongestValue);
  if (spoilt_) return;
  checksum_.add(byte);
  if (position_ == kTag) {
    frame_.tag = byte;
  } else if (position_ == kSequence) {
    frame_.sequence = byte;
  } else if (position_ == kLength) {
    frame_.length = byte;
  } else if (position_ - kValue < frame_.length) {
    frame_.value[position_ - kValue] = byte;
  }
  ++position_;
}

}  // namespace uno
}  // namespace hal
}  // namespace ttt
