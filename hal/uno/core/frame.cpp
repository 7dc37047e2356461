#include "hal/uno/core/frame.hpp"

namespace ttt {
namespace hal {
namespace uno {
namespace {

// Bytes are escaped as in SLIP: kDelimiter stands only between frames, so a damaged length cannot swallow the next one.
constexpr uint8_t kDelimiter = 0xC0;
constexpr uint8_t kEscape = 0xDB;
constexpr uint8_t kEscapedDelimiter = 0xDC;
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
    return kDelimiter;
  }
  if (escape_tail_ != 0) {
    const uint8_t byte = escape_tail_;
    escape_tail_ = 0;
    return byte;
  }
  if (position_ == whole_size(*frame_)) {
    frame_ = nullptr;
    return kDelimiter;
  }
  const uint8_t byte = next_unescaped();
  if (byte != kDelimiter && byte != kEscape) return byte;
  escape_tail_ = byte == kDelimiter ? kEscapedDelimiter : kEscapedEscape;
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
  if (byte == kDelimiter) {
    const bool valid = !damaged_ && !escaped_ && position_ == whole_size(frame_) && checksum_.matches();
    checksum_ = Checksum();
    position_ = 0;
    escaped_ = damaged_ = false;
    return valid;
  }
  if (escaped_) {
    escaped_ = false;
    damaged_ = damaged_ || (byte != kEscapedDelimiter && byte != kEscapedEscape);
    store(byte == kEscapedDelimiter ? kDelimiter : kEscape);
  } else if (byte == kEscape) {
    escaped_ = true;
  } else {
    store(byte);
  }
  return false;
}

void FrameDecoder::store(uint8_t byte) {
  damaged_ = damaged_ || position_ == whole_size(frame_) || (position_ == kLength && byte > kLongestValue);
  if (damaged_) return;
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
