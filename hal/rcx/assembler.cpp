#include "hal/rcx/assembler.hpp"

#include <cstdlib>
#include <utility>

namespace ttt::hal::rcx {
namespace {

constexpr int kNearReach = 127;

Is mirrored(Is comparison) {
  if (comparison == Is::kAtMost) return Is::kAtLeast;
  return comparison == Is::kAtLeast ? Is::kAtMost : comparison;
}

/// Only a plain jump has a near form that goes backwards.
bool is_near(std::uint8_t opcode, int distance) {
  return std::abs(distance) <= kNearReach && (distance >= 0 || opcode == kJump);
}

void complete_branch(Bytes& bytes, int distance, bool far) {
  if (bytes[0] == kJump) {
    bytes.push_back(low((std::abs(distance) & kNearReach) | (distance < 0 ? 0x80 : 0)));
    if (far) bytes.push_back(low(std::abs(distance) / (kNearReach + 1)));
  } else {
    bytes.push_back(low(distance));
    if (far) bytes.push_back(high(distance));
  }
  if (far) bytes[0] = bytes[0] == kJump ? kFarJump : bytes[0] == kTest ? kFarTest : kFarCountDown;
}

}  // namespace

Assembler::Label Assembler::label() {
  places_.emplace_back();
  return Label{places_.size() - 1};
}

Assembler::Label Assembler::here() {
  const Label made = label();
  place(made);
  return made;
}

void Assembler::place(Label label) { places_.at(static_cast<std::size_t>(label)) = instructions_.size(); }

void Assembler::emit(Bytes instruction) { instructions_.push_back({std::move(instruction)}); }

void Assembler::compute(Opcode operation, Variable variable, Operand value) {
  emit({operation, static_cast<std::uint8_t>(variable), value.source, low(value.argument), high(value.argument)});
}

void Assembler::wait(Operand ticks) { emit({kWait, ticks.source, low(ticks.argument), high(ticks.argument)}); }

void Assembler::pause(int time_ms) {
  if (time_ms > 0) wait((time_ms + kWaitTickMs - 1) / kWaitTickMs);
}

void Assembler::jump(Label target) { instructions_.push_back({{kJump}, target}); }

void Assembler::jump_if(Operand left, Is comparison, Operand right, Label target) {
  if (right.source == kConstant) {  // Only the first operand has room for a number.
    std::swap(left, right);
    comparison = mirrored(comparison);
  }
  instructions_.push_back({{kTest, low(static_cast<int>(comparison) << 6 | left.source), right.source,
                            low(left.argument), high(left.argument), low(right.argument)},
                           target});
}

std::vector<int> Assembler::distances() const {
  std::vector<int> addresses{0};
  for (const Instruction& instruction : instructions_) {
    const int distance_size = !instruction.target ? 0 : instruction.far ? 2 : 1;
    addresses.push_back(addresses.back() + static_cast<int>(instruction.bytes.size()) + distance_size);
  }
  std::vector<int> result;
  for (const Instruction& instruction : instructions_) {
    const int field = addresses[result.size()] + static_cast<int>(instruction.bytes.size());
    const std::optional<Label> target = instruction.target;
    result.push_back(target ? addresses[places_.at(static_cast<std::size_t>(*target)).value()] - field : 0);
  }
  return result;
}

Bytes Assembler::finish() {
  // Lengthening one branch can put another's target out of reach.
  std::vector<int> reach;
  for (bool grew = true; std::exchange(grew, false);) {
    reach = distances();
    for (std::size_t index = 0; index < instructions_.size(); ++index) {
      Instruction& instruction = instructions_[index];
      if (!instruction.far && !is_near(instruction.bytes[0], reach[index])) grew = instruction.far = true;
    }
  }
  Bytes code;
  for (std::size_t index = 0; index < instructions_.size(); ++index) {
    Bytes bytes = instructions_[index].bytes;
    if (instructions_[index].target) complete_branch(bytes, reach[index], instructions_[index].far);
    code.insert(code.end(), bytes.begin(), bytes.end());
  }
  return code;
}

}  // namespace ttt::hal::rcx
