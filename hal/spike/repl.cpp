#include "hal/spike/repl.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "hal/error_codes.hpp"

namespace ttt::hal::spike {
namespace {

constexpr std::string_view kInterruptKey = "\x03";
constexpr std::string_view kLeaveRawModeKey = "\x02";
constexpr std::string_view kPasteKey = "\x05";
constexpr std::string_view kEndPasteKey = "\x04";
constexpr std::string_view kPastePrompt = "=== ";
constexpr Milliseconds kEchoLimit{500};
constexpr Milliseconds kCompileLimit{5000};
constexpr std::size_t kMostUnread = 16'384;

}  // namespace

void Repl::open() {
  transport_.open({});
  unread_.clear();
}

void Repl::type(std::string_view text) { transport_.write(Bytes(text.begin(), text.end())); }

std::optional<std::string> Repl::read_until(std::initializer_list<std::string_view> ends, Milliseconds limit) {
  const Milliseconds give_up = clock_.now() + limit;
  for (bool late = false;;) {
    std::size_t length = std::string::npos;
    for (const std::string_view end : ends) {
      if (const std::size_t at = unread_.find(end); at != std::string::npos) length = std::min(length, at + end.size());
    }
    if (length != std::string::npos) {
      std::string text = unread_.substr(0, length);
      unread_.erase(0, length);
      return text;
    }
    if (late || unread_.size() > kMostUnread) return std::nullopt;
    // The port is read once more after the limit, in case it was this program that was held up.
    const Milliseconds left = std::max(give_up - clock_.now(), Milliseconds(0));
    late = left.count() == 0;
    const Bytes bytes = transport_.read(left);
    unread_.append(bytes.begin(), bytes.end());
  }
}

void Repl::discard_input(Milliseconds quiet) {
  const Milliseconds give_up = clock_.now() + kEchoLimit;
  while (!transport_.read(quiet).empty() && clock_.now() < give_up) {
  }
  unread_.clear();
}

bool Repl::interrupt() {
  discard_input(Milliseconds(0));
  type(kInterruptKey);
  return read_until({kPrompt}, kEchoLimit).has_value();
}

void Repl::recover() {
  constexpr int kTries = 4;
  constexpr Milliseconds kQuiet{30};
  bool heard = false;
  for (int tries = 0; tries < kTries; ++tries) {
    // Another program may have left the hub in raw mode, which shows no prompt.
    if (tries > 1) type(kLeaveRawModeKey);
    if (interrupt()) return discard_input(kQuiet);
    heard = heard || !unread_.empty();
  }
  if (heard) {
    throw fault(codes::kWrongDevice, "Something answers on the port, but not with the prompt of a SPIKE Prime hub.",
                "Take the hub's port from `ttt doctor`. If it is the right one, switch the hub off and on.");
  }
  throw fault(codes::kLinkLost, "The SPIKE Prime hub does not answer.",
              "Switch it on, check its USB cable, and close the SPIKE app. Then press Run again.");
}

std::optional<std::string> Repl::paste(std::span<const std::string> lines) {
  type(kPasteKey);
  if (!read_until({kPastePrompt}, kEchoLimit)) return std::nullopt;
  // Waiting for each line's echo proves that it arrived whole, and keeps the hub's small input buffer from filling.
  for (const std::string& line : lines) {
    type(line + "\r");
    const std::optional<std::string> echo = read_until({kPastePrompt}, kEchoLimit);
    if (!echo || echo->substr(0, echo->find_first_of("\r\n")) != line) return std::nullopt;
  }
  type(kEndPasteKey);
  return read_until({kPrompt}, kCompileLimit);
}

}  // namespace ttt::hal::spike
