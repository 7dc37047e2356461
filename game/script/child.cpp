#include "game/script/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <system_error>
#include <utility>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "game/error_codes.hpp"
#include "game/printable.hpp"
#include "game/script/time_meter.hpp"

namespace ttt::game {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kLongestLine = 2000;
constexpr std::size_t kPipeBytes = 65536;
constexpr int kMostPrints = 200;

Error cannot_start() {
  return fault(codes::kStrategyCannotStart,
               fmt::format("Cannot start a process for the strategy: {}.", std::generic_category().message(errno)),
               "Close some programs and try again.");
}

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw cannot_start();
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor non_blocking(Descriptor end) {
  ::fcntl(end.get(), F_SETFL, O_NONBLOCK);
  return end;
}

/// Appends what a pipe holds, and closes it at its end.
void drain(Descriptor& pipe, std::string& text) {
  if (!pipe) return;
  std::array<char, kPipeBytes> block;
  const ssize_t count = ::read(pipe.get(), block.data(), block.size());
  if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
  if (count == 0) pipe.close();
}

/// Removes the first line from `text`. An overlong one comes in parts, so that no child can fill the memory.
std::optional<std::string_view> cut_line(std::string_view& text, bool unfinished_too) {
  const std::size_t end = text.substr(0, kLongestLine).find('\n');
  const bool whole = end != std::string_view::npos;
  if (text.empty() || (!whole && !unfinished_too && text.size() < kLongestLine)) return std::nullopt;
  const std::string_view line = text.substr(0, std::min(end, kLongestLine));
  text.remove_prefix(line.size() + (whole ? 1 : 0));
  return line;
}

/// Strings in the form that exec() takes.
struct ExecStrings {
  explicit ExecStrings(std::vector<std::string> words) : strings(std::move(words)) {
    for (std::string& word : strings) pointers.push_back(word.data());
    pointers.push_back(nullptr);
  }
  std::vector<std::string> strings;
  std::vector<char*> pointers;
};

}  // namespace

Child::Child(const ChildBody& body, Printer print, const StopFlag* stop) : print_(std::move(print)), stop_(stop) {
  Pipe input = open_pipe();
  Pipe output = open_pipe();
  Pipe errors = open_pipe();
  std::array<int, 2> control{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, control.data()) != 0) throw cannot_start();
  control_ = Descriptor(control[0]);
  const Descriptor supervisors_end(control[1]);

  supervisor_ =
      start_supervisor({input.reader.get(), output.writer.get(), errors.writer.get(), supervisors_end.get()}, body);
  if (supervisor_ < 0) throw cannot_start();
  input_ = non_blocking(std::move(input.writer));
  input_reader_ = std::move(input.reader);
  output_ = non_blocking(std::move(output.reader));
  errors_ = non_blocking(std::move(errors.reader));
}

Child::~Child() {
  ::shutdown(control_.get(), SHUT_WR);
  while (::waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void Child::send(std::string_view text) {
  drain(output_, unread_output_);
  unread_output_.clear();
  taken_ = 0;
  prints_ = 0;
  if (unsent_.size() < kPipeBytes) unsent_ += text;  // A child that answers without reading must not fill the memory.
}

std::optional<std::string> Child::read_line(std::chrono::milliseconds allowance) {
  TimeMeter meter(supervisor_);
  for (bool late = false;;) {
    std::optional<std::string> line = take_line();
    if (line || status_ || late) return line;
    if (stop_ != nullptr && stop_->raised())
      throw fault(codes::kStopped, "Stopped while the strategy was thinking.", "");
    // The pipes are read once more after the time is up, so that a child which has answered is not blamed.
    late = meter.used() >= allowance;
    exchange(late ? 0ms : TimeMeter::kInterval);
  }
}

void Child::alarm() { ::send(control_.get(), "!", 1, MSG_NOSIGNAL); }

void Child::close_input() {
  input_.close();
  unsent_.clear();
  taken_ = 0;
  const Clock::time_point deadline = Clock::now() + 200ms;
  while (!status_ && Clock::now() < deadline) {
    exchange(10ms);
    unread_output_.clear();
  }
}

std::string Child::ending() const {
  const int status = status_.value_or(0);
  const std::string how = WIFSIGNALED(status) ? fmt::format("was ended by signal {}", WTERMSIG(status))
                                              : fmt::format("ended with status {}", WEXITSTATUS(status));
  return last_print_.empty() ? how : fmt::format("{} after printing \"{}\"", how, printable(last_print_));
}

void Child::exchange(Clock::duration longest_wait) {
  if (!unsent_.empty()) {
    const ssize_t count = ::write(input_.get(), unsent_.data(), unsent_.size());
    if (count > 0) unsent_.erase(0, static_cast<std::size_t>(count));
  }
  std::array<pollfd, 4> waits{{{output_.get(), POLLIN, 0},
                               {errors_.get(), POLLIN, 0},
                               {control_.get(), POLLIN, 0},
                               {unsent_.empty() ? -1 : input_.get(), POLLOUT, 0}}};
  const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(longest_wait);
  if (::poll(waits.data(), waits.size(), static_cast<int>(timeout.count())) <= 0) return;

  if (waits[2].revents != 0) {
    // This status stands if the supervisor itself was killed, and so sends none.
    int status = SIGKILL;
    ::recv(control_.get(), &status, sizeof status, MSG_WAITALL);
    status_ = status;
  }
  unread_output_.erase(0, std::exchange(taken_, 0));
  // Prints come second, so that all that was printed before an answer is shown before it.
  drain(output_, unread_output_);
  drain(errors_, unread_prints_);
  pass_on_prints(false);
}

void Child::pass_on_prints(bool unfinished_too) {
  std::string_view rest = unread_prints_;
  while (const std::optional<std::string_view> line = cut_line(rest, unfinished_too)) {
    if (!trim(*line).empty()) last_print_ = *line;
    if (prints_ > kMostPrints) continue;
    print_(++prints_ > kMostPrints ? "(What else it prints in this move is left out.)"
                                   : printable(*line, kLongestLine));
  }
  unread_prints_.erase(0, unread_prints_.size() - rest.size());
}

std::optional<std::string> Child::take_line() {
  std::string_view rest = std::string_view(unread_output_).substr(taken_);
  std::optional<std::string> found;
  while (!found) {
    const std::optional<std::string_view> line = cut_line(rest, status_.has_value());
    if (!line) break;
    if (!trim(*line).empty()) found = trim(*line);
  }
  taken_ = unread_output_.size() - rest.size();
  return found;
}

ChildBody run_program(std::vector<std::string> words) {
  std::vector<std::string> variables{"PYTHONUNBUFFERED=1", "PYTHONHASHSEED=0", "PYTHONIOENCODING=utf-8:replace"};
  const std::vector<std::string> ours = variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view key(*entry, std::strcspn(*entry, "=") + 1);
    if (std::ranges::none_of(ours, [&](const std::string& own) { return own.starts_with(key); })) {
      variables.emplace_back(*entry);
    }
  }
  const std::string missing = words.front() + " is not installed\n";
  return [missing, command = std::make_shared<ExecStrings>(std::move(words)),
          environment = std::make_shared<ExecStrings>(std::move(variables))] {
    ::execvpe(command->pointers.front(), command->pointers.data(), environment->pointers.data());
    static_cast<void>(Descriptor(STDERR_FILENO).write_all(missing));
    ::_exit(127);
  };
}

}  // namespace ttt::game
