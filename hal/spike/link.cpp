#include "hal/spike/link.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "hal/error_codes.hpp"

namespace ttt::hal::spike {
namespace {

constexpr int kLinkTries = 3;
/// A call takes 300 ms at the most.
constexpr Milliseconds kReplyLimit{1000};
constexpr Milliseconds kPromptLimit{100};

/// Returns the line in which Python names an exception, if there is one.
std::optional<std::string> exception_in(const std::string& printed) {
  const std::size_t at = printed.rfind("Error");
  if (at == std::string::npos) return std::nullopt;
  const std::size_t start = printed.rfind('\n', at) + 1;
  return printed.substr(start, printed.find_first_of("\r\n", at) - start);
}

Error cannot_run(const std::string& exception) {
  return fault(codes::kWrongFirmware, fmt::format("The hub cannot run ttt's program, and says {}.", quote(exception)),
               "It needs LEGO's SPIKE 3 firmware, which the SPIKE app installs. If it has that, switch it off and on.");
}

Error keeps_garbling() {
  return fault(codes::kLinkLost, "The SPIKE Prime hub's answers keep arriving damaged, or not at all.",
               "Check its USB cable, and close any other program that uses the hub. Then press Run again.");
}

}  // namespace

Reply Link::connect() {
  if (std::exchange(connected_, false)) {
    try {
      return greet();
    } catch (const Error& error) {
      log::info(error.what());  // A hub that was switched off and on has a new port of the same name.
    }
  }
  repl_.open();
  state_ = HubState::kUnknown;
  return greet();
}

Reply Link::greet() {
  std::optional<Reply> reply = exchange(Call::kHello, {});
  if (!reply) {
    install();
    reply = exchange(Call::kHello, {});
  }
  if (!reply) throw keeps_garbling();
  connected_ = true;
  return *reply;
}

void Link::install() {
  for (int tries = 0; tries < kLinkTries; ++tries) {
    reach_prompt();
    const std::optional<std::string> printed = repl_.paste(program_lines());
    if (!printed) continue;
    if (const std::optional<std::string> exception = exception_in(*printed)) throw cannot_run(*exception);
    return;
  }
  throw keeps_garbling();
}

Reply Link::call(Call call, const Fields& arguments) {
  if (!connected_) static_cast<void>(connect());
  connected_ = false;
  std::optional<Reply> reply = exchange(call, arguments);
  if (!reply) static_cast<void>(greet());
  connected_ = true;
  return reply.value_or(Reply{.status = Status::kInterrupted});
}

void Link::reach_prompt() {
  const HubState state = std::exchange(state_, HubState::kUnknown);
  if (state == HubState::kReturning && repl_.read_until({Repl::kPrompt}, kPromptLimit)) return;
  if (state == HubState::kWatchingButtons && repl_.interrupt()) return;
  repl_.recover();
}

std::optional<Reply> Link::exchange(Call call, const Fields& arguments) {
  constexpr int kNumbers = 10'000;
  number_ = (number_ + 1) % kNumbers;
  const std::string line = call_line(number_, call, arguments);
  for (int tries = 0; tries < kLinkTries; ++tries) {
    reach_prompt();
    repl_.type(line + "\r");
    std::string printed;
    if (std::optional<Reply> reply = await_reply(printed)) {
      state_ = reply->status == Status::kRunning ? HubState::kReturning : HubState::kWatchingButtons;
      return reply;
    }
    // An exception means nothing unless the echo shows that the line arrived as it was typed.
    const std::optional<std::string> exception = exception_in(printed);
    if (!exception || printed.find(line) == std::string::npos) continue;
    if (exception->starts_with("NameError")) return std::nullopt;
    throw cannot_run(*exception);
  }
  throw keeps_garbling();
}

std::optional<Reply> Link::await_reply(std::string& printed) {
  constexpr int kMostLines = 20;
  for (int lines = 0; lines < kMostLines; ++lines) {
    const std::optional<std::string> line = repl_.read_until({"\n", Repl::kPrompt}, kReplyLimit);
    if (!line) break;
    if (std::optional<Reply> reply = parse_reply(*line, number_)) return reply;
    // A prompt before the echo is left over from an interrupt that found nothing running.
    const bool over = line->starts_with("ttt ") || (line->ends_with(Repl::kPrompt) && !printed.empty());
    if (over) break;
    if (!line->ends_with(Repl::kPrompt) && !trim(*line).empty()) printed += *line;
  }
  return std::nullopt;
}

}  // namespace ttt::hal::spike
