#pragma once

#include <optional>
#include <span>

#include "hal/ev3/assembler.hpp"

namespace ttt::hal::ev3 {

/// This is the longest frame, and also the size of a report at USB 2.0 high speed.
constexpr std::size_t kLargestFrame = 1024;
/// At USB 1.1 full speed a report has this size, which is too small for a slice.
constexpr std::size_t kShortReport = 64;
constexpr std::size_t kCommandHeader = 7;
constexpr std::size_t kReplyHeader = 5;
constexpr int kMostGlobals = 1021;
constexpr int kMostLocals = 63;

enum FrameType : std::uint8_t {
  kDirectCommand = 0x00,
  kSystemCommand = 0x01,
  kDirectReply = 0x02,
  kDirectError = 0x04,
  kSystemError = 0x05,
  kNoReplyWanted = 0x80,  ///< This is added to a command's type.
};

struct Command {
  Bytes code;
  /// The sizes of the two variable areas are in bytes.
  int globals = 0;
  int locals = 0;
  bool wants_reply = true;
};

/// Reads the first two bytes as a little-endian number.
[[nodiscard]] inline std::uint16_t word_at(std::span<const std::uint8_t> bytes) {
  return static_cast<std::uint16_t>(bytes[0] | bytes[1] << 8U);
}

/// Builds a command or a reply from its length, its message counter, its type and the rest.
[[nodiscard]] Bytes frame(std::uint16_t counter, std::uint8_t type, std::span<const std::uint8_t> rest);

/// Throws std::logic_error for a command that is too large or has no code: after either, a brick ignores its link.
[[nodiscard]] Bytes frame(std::uint16_t counter, const Command& command);

/// Returns what to write to hidraw: the report number, then the frame padded to a whole report.
[[nodiscard]] Bytes usb_report(std::span<const std::uint8_t> frame, std::size_t size = kLargestFrame);

struct Reply {
  bool accepted = false;
  Bytes globals;

  /// These return the value of a global variable of an integer type, or of a float one.
  [[nodiscard]] int integer(Variable variable) const;
  [[nodiscard]] float real(Variable variable) const;
};

/// Finds replies in what a brick has sent. Frames have no marker, so a reply is known by its whole header: the
/// length, the counter and the type that it must have. That passes over stale replies and torn ones.
class ReplyFinder {
 public:
  void add_stream(std::span<const std::uint8_t> bytes);
  /// Takes whole USB reports, and drops their padding.
  void add_reports(std::span<const std::uint8_t> reports);
  void clear() { bytes_.clear(); }

  /// Returns the reply to the command with this counter and this many globals, once it is whole. Whatever came before
  /// it is forgotten.
  [[nodiscard]] std::optional<Reply> take(std::uint16_t counter, int globals);

 private:
  Bytes bytes_;
};

}  // namespace ttt::hal::ev3
