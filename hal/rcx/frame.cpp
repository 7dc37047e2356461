#include "hal/rcx/frame.hpp"

#include <algorithm>
#include <numeric>

namespace ttt::hal::rcx {
namespace {

/// Returns how many bytes at the start of `received` are an echo of `request`, which may still be arriving.
std::size_t echo_size(ByteView received, ByteView request) {
  const std::size_t size = std::min(received.size(), request.size());
  return std::ranges::equal(received.first(size), request.first(size)) ? size : 0;
}

}  // namespace

std::uint8_t checksum(ByteView bytes) { return low(std::accumulate(bytes.begin(), bytes.end(), 0)); }

Bytes frame(ByteView payload) {
  Bytes bytes(kHeader.begin(), kHeader.end());
  const auto add = [&](std::uint8_t byte) {
    bytes.push_back(byte);
    bytes.push_back(low(~byte));
  };
  std::ranges::for_each(payload, add);
  add(checksum(payload));
  return bytes;
}

std::optional<Bytes> find_reply(ByteView received, ByteView request, std::size_t data_size) {
  // A tower that is waking up loses the first bytes of a header, so only the last one is required.
  constexpr std::size_t kOptional = kHeader.size() - 1;
  const std::uint8_t opcode = low(~request[kHeader.size()]);
  const std::size_t size = frame_size(1 + data_size) - kOptional;
  // A request's own arguments can spell a reply, so its echo is stepped over.
  for (; received.size() >= size; received = received.subspan(std::max<std::size_t>(echo_size(received, request), 1))) {
    if (received[0] != kHeader.back() || received[1] != opcode) continue;
    Bytes payload;
    for (std::size_t index = 0; index <= data_size; ++index) payload.push_back(received[1 + 2 * index]);
    const Bytes whole = frame(payload);
    if (std::ranges::equal(ByteView(whole).subspan(kOptional), received.first(size))) {
      return Bytes(payload.begin() + 1, payload.end());
    }
  }
  return std::nullopt;
}

}  // namespace ttt::hal::rcx
