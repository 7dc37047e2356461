#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "boards/cube/geometry.hpp"

/// These are the packets of the WOWCube's development kit. Each has a tag and no length, and is little-endian.
namespace ttt::boards::cube {

constexpr std::string_view kTickPacket = "\x66";
constexpr std::string_view kDetachPacket = "\x67";

[[nodiscard]] std::string attach_packet(const Arrangement& arrangement);
[[nodiscard]] std::string attach_in_hex(const Arrangement& arrangement);

struct DebugPacket {};

struct FillPacket {
  std::uint8_t face;
  std::array<std::uint8_t, 3> colour;
};

struct BitmapPacket {
  std::uint8_t face;
  std::uint16_t picture;
  std::uint16_t x;
  std::uint16_t y;
};

/// This says why a packet was dropped.
enum class Drop : std::uint8_t { kShort, kLong, kUnknown, kFace, kColour, kPicture, kStranger };
constexpr std::array<std::string_view, 7> kDropNames{"short",  "long",    "unknown", "face",
                                                     "colour", "picture", "stranger"};

/// Reads a packet that a module sent to the emulator.
[[nodiscard]] std::variant<Drop, DebugPacket, FillPacket, BitmapPacket> read_packet(std::string_view bytes);

/// Reads little-endian numbers from bytes that are not trusted. Past their end, it reads zeros.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::uint8_t byte() { return rest_.empty() ? 0 : static_cast<std::uint8_t>(take(1).front()); }
  std::uint16_t word() {
    const unsigned low = byte();
    return static_cast<std::uint16_t>(low + (byte() * 256U));
  }

 private:
  std::string_view rest_;
};

}  // namespace ttt::boards::cube
