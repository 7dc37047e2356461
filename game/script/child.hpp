#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"
#include "base/stop.hpp"
#include "game/script/supervisor.hpp"

namespace ttt::game {

/// A process that is spoken to in lines. It and all that it starts end with this object, or with the program.
class Child {
 public:
  using Printer = std::function<void(std::string_view line)>;

  /// `print` gets the lines of the child's standard error. `stop` may be null. Throws the fault
  /// `strategy_cannot_start`.
  Child(const ChildBody& body, Printer print, const StopFlag* stop);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Queues text for the child's standard input, and drops what it wrote without being asked.
  void send(std::string_view text);

  /// Returns the next line of standard output that is not blank, or nothing if the child has ended or has used up
  /// `allowance` as a TimeMeter counts it. Throws the fault `stopped`.
  [[nodiscard]] std::optional<std::string> read_line(std::chrono::milliseconds allowance);

  /// Passes on a printed line that has no end yet.
  void finish_prints() { pass_on_prints(true); }

  /// Sends SIGALRM, which asks a script to say where it is.
  void alarm();

  /// Closes the child's input, and gives it a moment to end by itself.
  void close_input();

  /// Returns the child's status as waitpid() gives it, once the child has ended.
  [[nodiscard]] std::optional<int> status() const { return status_; }

  /// How the child ended, with the last line of its standard error: "ended with status 1 after printing ...".
  [[nodiscard]] std::string ending() const;

 private:
  using Clock = std::chrono::steady_clock;

  void exchange(Clock::duration longest_wait);
  void pass_on_prints(bool unfinished_too);
  [[nodiscard]] std::optional<std::string> take_line();

  Printer print_;
  const StopFlag* stop_;
  pid_t supervisor_ = 0;
  Descriptor control_;
  Descriptor input_;
  /// The reading end is held open, so that writing to a dead child raises no SIGPIPE.
  Descriptor input_reader_;
  Descriptor output_;
  Descriptor errors_;
  std::string unsent_;
  std::string unread_output_;
  /// The number of bytes at the start of `unread_output_` that have been read after all.
  std::size_t taken_ = 0;
  std::string unread_prints_;
  std::string last_print_;
  /// The number of lines that the child has printed since the last send().
  int prints_ = 0;
  std::optional<int> status_;
};

/// Returns a body that runs a program from the PATH. Python is told not to buffer, and to order its sets alike in each
/// run.
[[nodiscard]] ChildBody run_program(std::vector<std::string> words);

}  // namespace ttt::game
