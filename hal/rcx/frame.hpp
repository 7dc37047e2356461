#pragma once

#include <array>
#include <optional>

#include "hal/rcx/protocol.hpp"

namespace ttt::hal::rcx {

constexpr std::array<std::uint8_t, 3> kHeader{0x55, 0xff, 0x00};

[[nodiscard]] std::uint8_t checksum(ByteView bytes);

/// Returns the header, and then each byte of the payload and of its sum, followed by its complement.
[[nodiscard]] Bytes frame(ByteView payload);
[[nodiscard]] constexpr std::size_t frame_size(std::size_t payload_size) {
  return kHeader.size() + 2 * (payload_size + 1);
}

/// Returns the data of the reply to the frame `request`, if `received` holds one. A reply states no length, so the
/// caller gives `data_size`. Around it there may be echoes of the request, noise, and replies to other requests.
[[nodiscard]] std::optional<Bytes> find_reply(ByteView received, ByteView request, std::size_t data_size);

}  // namespace ttt::hal::rcx
