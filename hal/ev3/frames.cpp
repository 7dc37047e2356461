#include "hal/ev3/frames.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace ttt::hal::ev3 {
namespace {

constexpr std::size_t kLengthField = 2;
constexpr int kLocalsFactor = 1024;

void append_word(Bytes& bytes, std::size_t value) {
  bytes.push_back(static_cast<std::uint8_t>(value));
  bytes.push_back(static_cast<std::uint8_t>(value >> 8U));
}

}  // namespace

Bytes frame(std::uint16_t counter, std::uint8_t type, std::span<const std::uint8_t> rest) {
  Bytes bytes;
  append_word(bytes, kReplyHeader - kLengthField + rest.size());
  append_word(bytes, counter);
  bytes.push_back(type);
  bytes.insert(bytes.end(), rest.begin(), rest.end());
  return bytes;
}

Bytes frame(std::uint16_t counter, const Command& command) {
  if (command.code.empty() || kCommandHeader + command.code.size() > kLargestFrame || command.globals > kMostGlobals ||
      command.locals > kMostLocals) {
    throw std::logic_error("An EV3 command must have some code, and fit the brick's limits.");
  }
  const int sizes = command.locals * kLocalsFactor + command.globals;
  Bytes rest;
  append_word(rest, static_cast<std::size_t>(sizes));
  rest.insert(rest.end(), command.code.begin(), command.code.end());
  return frame(counter, command.wants_reply ? kDirectCommand : kNoReplyWanted, rest);
}

Bytes usb_report(std::span<const std::uint8_t> frame, std::size_t size) {
  Bytes report(1 + size);
  std::ranges::copy(frame.first(std::min(frame.size(), size)), report.begin() + 1);
  return report;
}

int Reply::integer(Variable variable) const {
  const auto size = static_cast<std::size_t>(size_of(variable.type));
  std::uint32_t bits = 0;
  for (std::size_t index = 0; index < size; ++index) {
    bits = bits >> 8U | std::uint32_t{globals.at(static_cast<std::size_t>(variable.offset) + index)} << 24U;
  }
  return static_cast<std::int32_t>(bits) >> (32 - 8 * size);
}

float Reply::real(Variable variable) const { return std::bit_cast<float>(integer(variable)); }

void ReplyFinder::add_stream(std::span<const std::uint8_t> bytes) {
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

void ReplyFinder::add_reports(std::span<const std::uint8_t> reports) {
  while (reports.size() >= kLengthField) {
    const std::span report = reports.first(std::min(reports.size(), kLargestFrame));
    add_stream(report.first(std::min(report.size(), kLengthField + word_at(report))));
    reports = reports.subspan(report.size());
  }
}

std::optional<Reply> ReplyFinder::take(std::uint16_t counter, int globals) {
  const std::size_t full_size = kReplyHeader + static_cast<std::size_t>(globals);
  std::optional<Reply> reply;
  std::span<const std::uint8_t> rest(bytes_);
  for (; rest.size() >= kReplyHeader; rest = rest.subspan(1)) {
    const std::size_t size = kLengthField + word_at(rest);
    const bool accepted = rest[4] == kDirectReply && size == full_size;
    const bool rejected = rest[4] == kDirectError && (size == full_size || size == kReplyHeader);
    if (word_at(rest.subspan(kLengthField)) != counter || !(accepted || rejected)) continue;
    if (rest.size() >= size) {
      const std::span body = rest.first(size).subspan(kReplyHeader);
      reply = Reply{accepted, Bytes(body.begin(), body.end())};
      rest = rest.subspan(size);
    }
    break;
  }
  bytes_.erase(bytes_.begin(), bytes_.end() - std::ssize(rest));
  return reply;
}

}  // namespace ttt::hal::ev3
