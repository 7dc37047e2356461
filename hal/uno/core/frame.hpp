#pragma once

// A host and an Uno exchange these frames; docs/uno.md has the layout. Everything in hal/uno/core/ is C++14 without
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

/// Computes CRC-32 as zlib does. A noisy link spoils thousands of frames a day, and 16 bits would let one through.
class Checksum {
 public:
  void add(uint8_t byte);
  uint32_t value() const { return ~state_; }
  /// Returns whether the bytes so far end with the checksum of those before, low byte first.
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
  /// Call this only while busy().
  uint8_t next();

 private:
  uint8_t next_unescaped();

  const Frame* frame_ = nullptr;
  Checksum checksum_;
  bool opened_ = false;
  uint8_t position_ = 0;
  uint8_t escape_tail_ = 0;  // The second byte of an escape waits here.
};

/// Finds frames in a stream of bytes. Whatever came before, the next whole frame is found.
class FrameDecoder {
 public:
  /// Returns true if `byte` ends a valid frame. That is in frame() until the next call.
  bool take(uint8_t byte);
  const Frame& frame() const { return frame_; }

 private:
  void store(uint8_t byte);

  Frame frame_;
  Checksum checksum_;
  uint8_t position_ = 0;
  bool escaped_ = false;
  bool damaged_ = false;
};

}  // namespace uno
}  // namespace hal
}  // namespace ttt
