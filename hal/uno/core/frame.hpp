#pragma once

// The frames that a host and an Uno exchange; docs/uno.md has the layout. Everything in hal/uno/core/ is C++14 without
// the standard library, because the firmware and the host both compile it.

#include <stdint.h>

namespace ttt {
namespace hal {
namespace uno {

constexpr uint8_t kLongestValue = 128;

struct Frame {
  uint8_t tag = 0;
  uint8_t sequence = 0;
  uint8_t length = 0;
  uint8_t value[kLongestValue] = {};
};

/// CRC-32, as zlib computes it. A noisy link spoils thousands of frames a day, and 16 bits would let one through.
class Checksum {
 public:
  void add(uint8_t byte);
  uint32_t value() const { return ~state_; }
  /// Whether the bytes so far end with the checksum of those before, low byte first.
  bool matches() const { return value() == 0x2144DF1CUL; }

 private:
  uint32_t state_ = 0xFFFFFFFFUL;
};

/// Gives a frame's bytes one at a time, so that an Uno needs no second copy of it.
class FrameEncoder {
 public:
  /// Abandons any earlier frame. `frame` must stay as it is while busy().
  void begin(const Frame& frame);
  bool busy() const { return frame_ != nullptr; }
  /// Only while busy().
  uint8_t next();

 private:
  uint8_t next_unescaped();

  const Frame* frame_ = nullptr;
  Checksum checksum_;
  bool opened_ = false;
  uint8_t position_ = 0;
  uint8_t owed_ = 0;  // The second byte of an escape.
};

/// Finds frames in a stream of bytes. Whatever came before, the next whole frame is found.
class FrameDecoder {
 public:
  /// Returns true if `byte` ends a sound frame. That is in frame() until the next call.
  bool take(uint8_t byte);
  const Frame& frame() const { return frame_; }

 private:
  void store(uint8_t byte);

  Frame frame_;
  Checksum checksum_;
  uint8_t position_ = 0;
  bool escaped_ = false;
  bool spoilt_ = false;
};

}  // namespace uno
}  // namespace hal
}  // namespace ttt
