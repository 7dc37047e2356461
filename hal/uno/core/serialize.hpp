#pragma once

// A message's layout is written once, for both directions, as a function in the namespace of Reader and Writer:
//
//   template <typename Io> void serialize(Io& io, Servo& servo) { io(servo.box, servo.pulse_us); }

#include "hal/uno/core/frame.hpp"

namespace ttt {
namespace hal {
namespace uno {

/// Appends integers, bools and enums to a frame's value, low byte first.
class Writer {
 public:
  explicit Writer(Frame& frame) : frame_(frame) {}

  void operator()() {}
  template <typename First, typename... Rest>
  void operator()(const First& first, const Rest&... rest) {
    for (unsigned index = 0; index < sizeof(First); ++index) {
      if (!require(frame_.length < kLongestValue)) return;
      frame_.value[frame_.length++] = static_cast<uint8_t>(static_cast<uint32_t>(first) >> (8 * index));
    }
    (*this)(rest...);
  }

  /// Marks the message as invalid unless `condition` holds, which it returns.
  bool require(bool condition) {
    valid_ = valid_ && condition;
    return condition;
  }
  bool valid() const { return valid_; }

 private:
  Frame& frame_;
  bool valid_ = true;
};

/// Takes back what a Writer wrote. It never reads past the value's end.
class Reader {
 public:
  explicit Reader(const Frame& frame) : frame_(frame) {}

  void operator()() {}
  template <typename First, typename... Rest>
  void operator()(First& first, Rest&... rest) {
    uint32_t bits = 0;
    for (unsigned index = 0; index < sizeof(First) && require(position_ < frame_.length); ++index) {
      bits |= static_cast<uint32_t>(frame_.value[position_++]) << (8 * index);
    }
    first = static_cast<First>(bits);
    (*this)(rest...);
  }

  bool require(bool condition) {
    valid_ = valid_ && condition;
    return condition;
  }
  /// Returns true if every byte was read, none was missing, and all that was required held.
  bool valid() const { return valid_ && position_ == frame_.length; }

 private:
  const Frame& frame_;
  uint8_t position_ = 0;
  bool valid_ = true;
};

/// Appends `message` to the frame's value. Returns false if it does not fit or breaks its own rules.
template <typename Message>
bool pack(Message message, Frame& frame) {
  Writer writer(frame);
  serialize(writer, message);
  return writer.valid();
}

/// Returns false unless the frame's value is exactly one valid message.
template <typename Message>
bool unpack(const Frame& frame, Message& message) {
  Reader reader(frame);
  serialize(reader, message);
  return reader.valid();
}

}  // namespace uno
}  // namespace hal
}  // namespace ttt
