#include "boards/cube/protocol.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ttt::boards::cube {
namespace {

constexpr std::uint8_t kDebugTag = 1;
constexpr std::uint8_t kFillTag = 2;
constexpr std::uint8_t kBitmapTag = 3;
constexpr char kAttachTag = 104;
constexpr std::size_t kDrawingBytes = 8;

}  // namespace

std::string attach_packet(const Arrangement& arrangement) {
  std::string net(std::size_t{2} * kNetWidth * kNetHeight, '\xFF');
  for (std::size_t at = 0; at < kDisplays; ++at) {
    const int square = (places()[at].x * kNetHeight) + places()[at].y;
    const std::size_t offset = 2 * static_cast<std::size_t>(square);
    net[offset] = static_cast<char>(arrangement.at(at).module);
    net[offset + 1] = static_cast<char>(arrangement.at(at).face);
  }
  return kAttachTag + net;
}

std::string attach_in_hex(const Arrangement& arrangement) {
  std::string hex;
  for (const char byte : attach_packet(arrangement)) hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return hex;
}

std::variant<Drop, DebugPacket, FillPacket, BitmapPacket> read_packet(std::string_view bytes) {
  if (bytes.empty()) return Drop::kShort;
  ByteReader reader(bytes);
  const std::uint8_t tag = reader.byte();
  if (tag != kDebugTag && tag != kFillTag && tag != kBitmapTag) return Drop::kUnknown;
  const std::size_t size = tag == kDebugTag ? 1 : kDrawingBytes;
  if (bytes.size() != size) return bytes.size() < size ? Drop::kShort : Drop::kLong;
  if (tag == kDebugTag) return DebugPacket{};

  const std::uint8_t face = reader.byte();
  if (face >= kFaces) return Drop::kFace;
  const std::array values{reader.word(), reader.word(), reader.word()};
  if (tag == kBitmapTag) return BitmapPacket{face, values[0], values[1], values[2]};
  if (std::ranges::max(values) > UINT8_MAX) return Drop::kColour;
  FillPacket fill{face, {}};
  std::ranges::transform(values, fill.colour.begin(), [](auto value) { return static_cast<std::uint8_t>(value); });
  return fill;
}

}  // namespace ttt::boards::cube
