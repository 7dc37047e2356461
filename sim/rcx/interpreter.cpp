#include "sim/rcx/interpreter.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "sim/rcx/receiver.hpp"

namespace ttt::sim::rcx {
namespace {

using namespace hal::rcx;

constexpr std::size_t kMostCounters = 4;
/// One note stands for each built-in sound.
constexpr std::array<hal::Note, 6> kSystemSounds{
    {{1760, 50}, {1760, 300}, {440, 500}, {880, 500}, {110, 500}, {1320, 200}}};

std::size_t instruction_size(std::uint8_t opcode) {
  return 1 + (opcode == kTest ? 6 : opcode == kFarTest ? 7 : argument_count(opcode));
}

/// A jump has seven bits and a sign, and in a far jump a second byte that counts 128s.
int jump_distance(ByteView field) {
  const int distance = (field[0] & 0x7f) + (field.size() > 1 ? 128 * field[1] : 0);
  return (field[0] & 0x80) != 0 ? -distance : distance;
}

int branch_distance(ByteView field) { return field.size() > 1 ? word_at(field, 0) : field[0]; }

/// A distance ends its instruction and counts from its own first byte, while `address` is already past it.
void branch(int& address, ByteView field, int distance) { address += distance - static_cast<int>(field.size()); }

int arithmetic(std::uint8_t opcode, int old, int value) {
  switch (opcode) {
    case kAdd:
      return old + value;
    case kSubtract:
      return old - value;
    case kMultiply:
      return old * value;
    case kDivide:
      return value == 0 ? old : old / value;
    case kSign:
      return std::clamp(value, -1, 1);
    case kAbsolute:
      return std::abs(value);
    case kAnd:
      return old & value;
    case kOr:
      return old | value;
    default:
      return value;
  }
}

}  // namespace

void Interpreter::tick() {
  if (++now_ms_ % kWaitTickMs == 0 && waiting_ != 0) wake_tasks();
  if (busy_ == 0) {
    round_ms_ = 0;
    return;
  }
  if (std::exchange(timed_for_, busy_) != busy_)
    round_length_ms_ = spec_.instruction_ms * (1 + spec_.share_for_each_task * (std::popcount(busy_) - 1));
  if (++round_ms_ < round_length_ms_) return;
  round_ms_ -= round_length_ms_;
  run_round();
}

void Interpreter::wake_tasks() {
  for (unsigned left = waiting_; left != 0; left &= left - 1) {
    const auto index = static_cast<std::size_t>(std::countr_zero(left));
    if (tasks_[index].wakes_at_ms <= now_ms_) set_running(index, true);
  }
}

[[gnu::flatten]] void Interpreter::run_round() {
  for (std::size_t index = 0; busy_ >> index != 0; ++index) {
    if ((busy_ >> index & 1U) == 0) continue;
    if (!step(index)) {
      set_running(index, false);
    } else if (tasks_[index].wakes_at_ms > now_ms_) {
      busy_ &= ~(1U << index);
      waiting_ |= 1U << index;
    }
  }
}

void Interpreter::set_running(std::size_t index, bool running) {
  waiting_ &= ~(1U << index);
  busy_ = running ? busy_ | 1U << index : busy_ & ~(1U << index);
}

bool Interpreter::step(std::size_t index) {
  Task& task = tasks_[index];
  const ByteView code = task.subroutine ? program().subroutines[*task.subroutine] : program().tasks[index];
  if (task.address < 0) return false;
  const auto address = static_cast<std::size_t>(task.address);
  if (address >= code.size()) {
    task.address = task.return_address;
    return std::exchange(task.subroutine, std::nullopt).has_value();
  }
  const std::size_t size = instruction_size(code[address]);
  if (address + size > code.size()) return false;
  task.address += static_cast<int>(size);
  return run_instruction(code.subspan(address, size), task);
}

bool Interpreter::run_instruction(ByteView instruction, Task& task) {
  const ByteView arguments = instruction.subspan(1);
  switch (instruction[0]) {
    case kJump:
    case kFarJump:
      branch(task.address, arguments, jump_distance(arguments));
      return true;
    case kTest:
    case kFarTest:
      return test(instruction, task);
    case kWait: {
      if (arguments[0] != kVariable && arguments[0] != kConstant && arguments[0] != kRandom) return false;
      const int ticks = std::max(read(arguments[0], word_at(arguments, 1), &task).value_or(0), 0);
      task.wakes_at_ms = (now_ms_ / kWaitTickMs + ticks) * kWaitTickMs;
      return true;
    }
    case kPushCounter:
      task.counters.push_back(read(arguments[0], arguments[1], &task).value_or(0));
      return task.counters.size() <= kMostCounters;
    case kCountDown:
    case kFarCountDown:
      if (task.counters.empty()) return false;
      if (--task.counters.back() >= 0) return true;
      task.counters.pop_back();
      branch(task.address, arguments, branch_distance(arguments));
      return true;
    case kCountDownVariable:
    case kFarCountDownVariable: {
      std::int16_t* const counter = variable(arguments[0], &task);
      if (!version2() || counter == nullptr) return false;
      if (--*counter < 0) branch(task.address, arguments.subspan(1), jump_distance(arguments.subspan(1)));
      return true;
    }
    case kCall:
      if (task.subroutine || arguments[0] >= program().subroutines.size()) return false;
      task.subroutine = arguments[0];
      task.return_address = std::exchange(task.address, 0);
      return true;
    case kReturn:
      task.address = INT16_MAX;
      return version2();
    case kSendMessage:
      messages_.push_back(low(read(arguments[0], arguments[1], &task).value_or(0)));
      return true;
    default:
      return execute(instruction, &task);
  }
}

bool Interpreter::test(ByteView instruction, Task& task) {
  const std::uint8_t left_source = instruction[1] & 0x3f;
  const std::uint8_t right_source = instruction[2];
  const auto barred = [](std::uint8_t source) { return source == kRandom || source == kProgram; };
  if (barred(left_source) || barred(right_source) || right_source == kConstant) return false;
  const std::optional<int> left = read(left_source, word_at(instruction, 3), &task);
  const std::optional<int> right = read(right_source, instruction[5], &task);
  if (!left || !right) return false;
  const std::array holds{*left <= *right, *left >= *right, *left != *right, *left == *right};
  const ByteView field = instruction.subspan(6);
  if (holds[instruction[1] >> 6]) branch(task.address, field, branch_distance(field));
  return true;
}

bool Interpreter::execute(ByteView command, Task* task) {
  const std::uint8_t first = command.size() > 1 ? command[1] : 0;
  switch (command[0]) {
    case kSetMotors:
      ports_.set_motors(first);
      return true;
    case kSetDirection:
      ports_.set_direction(first);
      return true;
    case kSetPower:
      ports_.set_power(first, read(command[2], command[3], task).value_or(0));
      return true;
    case kSetSensorType:
      ports_.set_sensor_type(first, command[2]);
      return true;
    case kSetSensorMode:
      ports_.set_sensor_mode(first, command[2]);
      return true;
    case kClearSensor:
      ports_.clear_sensor(first);
      return true;
    case kClearTimer:
      if (first < timers_cleared_ms_.size()) timers_cleared_ms_[first] = now_ms_;
      return true;
    case kPlaySound:
      if (first < kSystemSounds.size()) ports_.beep(kSystemSounds[first]);
      return true;
    case kPlayTone:
      ports_.beep({word_at(command, 1), command[3] * kWaitTickMs});
      return true;
    case kSelectProgram:
      select_program(first);
      return true;
    case kStartTask:
    case kStopTask:
      if (first >= kTasks) return true;
      tasks_[first] = {};
      set_running(first, command[0] == kStartTask && !program().tasks[first].empty());
      return true;
    case kStopAllTasks:
      stop_tasks();
      if (version2()) ports_.brake();
      return true;
    case kClearMessage:
      message_ = 0;
      return true;
    case kSetPowerDownDelay:
      spec_.power_down_minutes = first;
      return true;
    case kSetRange:
    case kSetDisplay:
    case kSetWatch:
    case kSetDatalogSize:
    case kAddToDatalog:
      return true;  // These change nothing that the plant could notice.
    default:
      return compute(command, task);
  }
}

bool Interpreter::compute(ByteView command, Task* task) {
  const std::uint8_t opcode = command[0];
  if ((opcode & 0x0f) != (kSet & 0x0f) || opcode < kSet || opcode > kOr) return false;
  const std::uint8_t source = command[2];
  if (opcode != kSet && source != kVariable && source != kConstant && !version2()) return false;
  std::int16_t* const target = variable(command[1], task);
  const std::optional<int> value = read(source, word_at(command, 3), task);
  if (target == nullptr || !value) return false;
  *target = static_cast<std::int16_t>(arithmetic(opcode, *target, *value));
  return true;
}

void Interpreter::select_program(std::size_t program) {
  if (program >= programs_.size()) return;
  if (std::exchange(selected_, program) != program || version2()) stop_tasks();
  if (version2()) ports_.brake();
}

std::int16_t* Interpreter::variable(std::size_t index, Task* task) {
  if (index < variables_.size()) return &variables_[index];
  index -= variables_.size();
  return version2() && task != nullptr && index < task->locals.size() ? &task->locals[index] : nullptr;
}

std::optional<int> Interpreter::read(std::uint8_t source, int argument, Task* task) {
  const std::size_t index = low(argument);
  // The timers share one divider, so the first tick after clearing one can come at once.
  const auto timer = [&](int tick_ms) -> std::optional<int> {
    if (index >= timers_cleared_ms_.size()) return std::nullopt;
    return static_cast<int>((now_ms_ / tick_ms - timers_cleared_ms_[index] / tick_ms) & INT16_MAX);
  };
  switch (source) {
    case kVariable: {
      const std::int16_t* const found = variable(index, task);
      return found != nullptr ? std::optional<int>(*found) : std::nullopt;
    }
    case kTimer:
      return timer(kTimerTickMs);
    case kConstant:
      return argument;
    case kRandom:
      return random_.below(std::max(argument, 0) + 1);
    case kProgram:
      return static_cast<int>(selected_);
    case kLastMessage:
      return message_;
    case kFastTimer:
      return version2() ? timer(kWaitTickMs) : std::nullopt;
    case kBattery:
      return version2() ? std::optional(ports_.battery_mv()) : std::nullopt;
    default:
      return ports_.read(source, index);
  }
}

hal::Bytes Interpreter::take_messages() { return std::exchange(messages_, {}); }

std::size_t Interpreter::bytes_used() const {
  std::size_t used = 0;
  for (const Program& program : programs_) {
    for (const hal::Bytes& code : program.tasks) used += code.size();
    for (const hal::Bytes& code : program.subroutines) used += code.size();
  }
  return used;
}

}  // namespace ttt::sim::rcx
