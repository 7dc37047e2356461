#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The lines that pass between the driver and hub_program.py, which has the same numbers.
namespace ttt::hal::spike {

enum class Call { kHello, kPorts, kRotate, kGoOn, kStop, kBeep, kTakeRun };
enum class Status { kDone, kRunning, kStalled, kDeadline, kStopped, kInterrupted, kUnplugged };

using Fields = std::vector<int>;

struct Reply {
  Status status = Status::kDone;
  Fields fields;
};

/// Returns the lines to paste into the REPL. The last gives the program a name that no other version of it has.
[[nodiscard]] const std::vector<std::string>& program_lines();

/// Returns the Python for one call, without its line end.
[[nodiscard]] std::string call_line(int number, Call call, std::span<const int> arguments);

/// Returns nothing unless the line is an undamaged reply to the call with that number.
[[nodiscard]] std::optional<Reply> parse_reply(std::string_view line, int number);

}  // namespace ttt::hal::spike
