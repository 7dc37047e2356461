#include "app/background_console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

#include "app/console.hpp"
#include "base/text.hpp"

namespace ttt::app {
namespace {

constexpr std::size_t kLongestLine = 4096;

bool ready(int stream, short events) {
  pollfd watched{stream, events, 0};
  return ::poll(&watched, 1, 0) > 0;
}

/// What is typed at the terminal of a background job is meant for the shell.
bool in_background() {
  const pid_t foreground = ::tcgetpgrp(STDIN_FILENO);
  return foreground > 0 && foreground != ::getpgrp();
}

}  // namespace

BackgroundConsole::BackgroundConsole() {
  for (const int number : {SIGPIPE, SIGTTIN, SIGTTOU}) std::signal(number, SIG_IGN);
  // Closed standard streams are reopened, because their numbers would go to the next files opened, which would then be
  // read or written by mistake.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
  }
}

std::vector<std::string> BackgroundConsole::take_lines() {
  if (ended_ || !ready(STDIN_FILENO, POLLIN) || in_background()) return {};
  std::array<char, kLongestLine> block{};
  const ssize_t count = ::read(STDIN_FILENO, block.data(), block.size());
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return {};
  ended_ = count <= 0;

  std::vector<std::string> lines;
  for (const char letter : ended_ ? "\n" : std::string_view(block.data(), static_cast<std::size_t>(count))) {
    if (letter != '\n' && letter != '\r') {
      if (unfinished_.size() < kLongestLine) unfinished_ += letter;
      continue;
    }
    const std::string line = decode_text(std::exchange(unfinished_, {}));
    if (!trim(line).empty()) lines.emplace_back(trim(line));
  }
  return lines;
}

void BackgroundConsole::say(std::string_view line) {
  if (ready(STDOUT_FILENO, POLLOUT)) app::say(line);
}

}  // namespace ttt::app
