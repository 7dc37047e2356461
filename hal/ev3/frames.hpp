#pragma once

#include <optional>
#include <span>

#include "hal/ev3/assembler.hpp"

namespace ttt::hal::ev3 {

/// The longest frame, and the size of every USB report.
constexpr std::size_t kLargestFrame = 1024;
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
  kNoReplyWanted = 0x80,  ///< Added to a command's type.
};

struct Command {
  Bytes code;
  /// In bytes.
  int globals = 0;
  int locals = 0;
  bool wants_reply = true;
};

/// Little-endian, from the first two bytes.
[[nodiscard]] inline std::uint16_t word_at(std::span<const std::uint8_t> bytes) {
  return static_cast<std::uint16_t>(bytes[0] | bytes[1] << 8U);
}

/// What commands and replies have in common: a length, the message counter, a type and the rest.
[[nodiscard]] Bytes frame(std::uint16_t counter, std::uint8_t type, std::span<const std::uint8_t> rest);

/// Throws std::logic_error for a command that is too large or has no code: either would leave a brick deaf.
[[nodiscard]] Bytes frame(std::uint16_t counter, const Command& command);

/// What to write to hidraw: the report number, then the frame padded to a whole report.
[[nodiscard]] Bytes usb_report(std::span<const std::uint8_t> frame);

struct Reply {
  bool accepted = false;
  Bytes globals;

  /// The value of a global variable of an integer type, or of a float one.
  [[nodiscard]] int integer(Variable variable) const;
  [[nodiscard]] float real(Variable variable) const;
};

/// Finds replies in what a brick has sent. Frames have no marker, so a reply is known by its whole header: the
/// length, the counter and the type that it must have. That passes over stale replies and torn ones.
class ReplyFinder {
 public:
  void add_stream(std::span<const std::uint8_t> bytes);
  /// Whole USB reports, whose padding is dropped.
  void add_reports(std::span<const std::uint8_t> reports);
  void clear() { bytes_.clear(); }

  /// The reply to the command with this counter and this many globals, once it is whole. Whatever came before it is
  /// forgotten.
  [[nodiscard]] std::optional<Reply> take(std::uint16_t counter, int globals);

 private:
  Bytes bytes_;
};

}  // namespace ttt::hal::ev3
