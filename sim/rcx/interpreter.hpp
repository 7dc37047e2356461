#pragma once

#include <array>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "sim/rcx/ports.hpp"

namespace ttt::sim::rcx {

using hal::rcx::ByteView;

/// This is the firmware's bytecode machine, with its programs, tasks, variables and timers.
class Interpreter {
 public:
  static constexpr std::size_t kTasks = 10;
  struct Program {
    std::array<hal::Bytes, kTasks> tasks;
    std::array<hal::Bytes, 8> subroutines;
  };

  Interpreter(Ports& ports, const BrickSpec& spec, Seed seed) : ports_(ports), spec_(spec), random_(seed) {}

  /// Runs for one millisecond.
  void tick();

  /// Carries out a whole command that is good both over the link and in a task, and returns false for any other.
  bool execute(ByteView command) { return execute(command, nullptr); }
  /// Returns nothing for a source that this firmware lacks.
  [[nodiscard]] std::optional<int> read(std::uint8_t source, int argument) { return read(source, argument, nullptr); }

  [[nodiscard]] bool running() const { return (busy_ | waiting_) != 0; }
  [[nodiscard]] int power_down_minutes() const { return spec_.power_down_minutes; }
  void stop_tasks() { busy_ = waiting_ = 0; }
  void set_message(std::uint8_t message) { message_ = message; }
  [[nodiscard]] bool has_messages() const { return !messages_.empty(); }
  /// Returns what tasks have sent since the last call.
  [[nodiscard]] hal::Bytes take_messages();

  [[nodiscard]] Program& program() { return programs_[selected_]; }
  /// The Prgm button does this.
  void select_next_program() { selected_ = (selected_ + 1) % programs_.size(); }
  [[nodiscard]] std::size_t bytes_used() const;

 private:
  struct Task {
    int address = 0;
    std::int64_t wakes_at_ms = 0;
    std::optional<std::size_t> subroutine;
    int return_address = 0;
    std::vector<int> counters;
    std::array<std::int16_t, 16> locals{};  // Only firmware 2.0 has these.
  };

  void wake_tasks();
  void run_round();
  void set_running(std::size_t index, bool running);
  /// Returns false when the task has ended, or has met something that it cannot run.
  bool step(std::size_t index);
  bool run_instruction(ByteView instruction, Task& task);
  bool test(ByteView instruction, Task& task);
  bool execute(ByteView command, Task* task);
  bool compute(ByteView command, Task* task);
  void select_program(std::size_t program);
  [[nodiscard]] std::optional<int> read(std::uint8_t source, int argument, Task* task);
  [[nodiscard]] std::int16_t* variable(std::size_t index, Task* task);
  [[nodiscard]] bool version2() const { return spec_.firmware == Firmware::kVersion2; }

  Ports& ports_;
  BrickSpec spec_;
  Random random_;
  std::array<Program, 5> programs_;
  std::size_t selected_ = 0;
  std::array<Task, kTasks> tasks_;
  // A task that runs has a bit in one of these two.
  unsigned busy_ = 0;
  unsigned waiting_ = 0;
  double round_length_ms_ = 0;
  unsigned timed_for_ = 0;  // That length is for these busy tasks.
  std::array<std::int16_t, hal::rcx::kVariableCount> variables_{};
  std::array<std::int64_t, 4> timers_cleared_ms_{};
  std::int64_t now_ms_ = 0;
  double round_ms_ = 0;  // The round that is under way has taken this long.
  std::uint8_t message_ = 0;
  hal::Bytes messages_;
};

}  // namespace ttt::sim::rcx
