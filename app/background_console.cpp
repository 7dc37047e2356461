#include "app/background_console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <optional>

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

  if (ended_) {
    input_.finish();
  } else {
    input_.add({block.data(), static_cast<std::size_t>(count)});
  }

  std::vector<std::string> lines;
  while (const std::optional<std::string> line = input_.next()) {
    if (!trim(*line).empty()) lines.emplace_back(trim(*line));
  }
  input_.cut_unfinished(kLongestLine);
  return lines;
}

void BackgroundConsole::say(std::string_view line) {
  if (ready(STDOUT_FILENO, POLLOUT)) app::say(line);
}

}  // namespace ttt::app
