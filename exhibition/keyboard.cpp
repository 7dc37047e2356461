#include "exhibition/keyboard.hpp"

#include <poll.h>
#include <unistd.h>

#include <csignal>

#include "base/log.hpp"
#include "base/text.hpp"
#include "boards/error_codes.hpp"

namespace ttt::exhibition {
namespace {

std::optional<Instruction> instruction_for(const std::string& word) {
  if (word.empty() || word == "r" || word == "run") return Instruction{"run"};
  if (word == "a" || word == "accept") return Instruction{"accept"};
  if (word == "n" || word == "new") return Instruction{"clear"};
  if (word.size() == 1 && word[0] >= '1' && word[0] <= '9') {
    return Instruction{"place", JsonValue(JsonObject().set("cell", word[0] - '0'))};
  }
  return std::nullopt;
}

/// Does what a typed word says. Returns false if the word asks to leave.
bool obey(Exhibition& exhibition, const std::string& word) {
  if (word == "q" || word == "quit" || word == "exit") return false;
  try {
    if (word == "s" || word == "stop") {
      exhibition.stop();
    } else if (const std::optional<Instruction> instruction = instruction_for(word)) {
      exhibition.instruct(*instruction);
    } else {
      log::warn(kKeyboardHelp);
    }
  } catch (const Error& error) {
    if (error.error_code() != codes::kBusy) log::warn(error.what());  // A second press during a turn is ignored.
  }
  return true;
}

}  // namespace

void read_keyboard(Exhibition& exhibition, const StopFlag& leave) {
  constexpr int kLookEveryMs = 50;
  constexpr std::size_t kLongestWord = 64;
  std::signal(SIGTTIN, SIG_IGN);  // In the background, reading fails instead of suspending the robot in mid-turn.
  pollfd input{STDIN_FILENO, POLLIN, 0};
  for (std::string line; !leave.raised();) {
    char letter = 0;
    if (::poll(&input, 1, kLookEveryMs) <= 0) continue;
    if (::read(input.fd, &letter, 1) != 1) {
      input.fd = -1;  // poll() only sleeps from now on.
    } else if (letter == '\n') {
      if (!obey(exhibition, lower(trim(std::exchange(line, ""))))) return;
    } else if (line.size() < kLongestWord) {
      line += letter;
    }
  }
}

}  // namespace ttt::exhibition
