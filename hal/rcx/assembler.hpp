#pragma once

#include <optional>
#include <vector>

#include "hal/rcx/protocol.hpp"

namespace ttt::hal::rcx {

/// An operand is something that the brick can read. A number or a variable converts to one.
struct Operand {
  constexpr Operand(Source from, int index) : source(from), argument(index) {}
  constexpr Operand(int constant) : Operand(kConstant, constant) {}
  constexpr Operand(Variable variable) : Operand(kVariable, static_cast<int>(variable)) {}

  Source source;
  int argument;
};

/// Builds the bytecode of one task, giving each branch its shortest form.
class Assembler {
 public:
  enum class Label : std::size_t {};

  /// label() makes a label to be placed later, and here() makes one for the next instruction.
  [[nodiscard]] Label label();
  [[nodiscard]] Label here();
  void place(Label label);

  void emit(Bytes instruction);
  /// Assembles `variable = value`, or with kAdd and its like `variable += value`. Only kSet reads timers and sensors.
  void compute(Opcode operation, Variable variable, Operand value);
  void set(Variable variable, Operand value) { compute(kSet, variable, value); }
  void add(Variable variable, Operand value) { compute(kAdd, variable, value); }
  void subtract(Variable variable, Operand value) { compute(kSubtract, variable, value); }
  /// A tick lasts 10 ms.
  void wait(Operand ticks);
  /// Waits for the fewest ticks that make up `time_ms`, if that is positive.
  void pause(int time_ms);

  void jump(Label target);
  /// At most one side may be a number.
  void jump_if(Operand left, Is comparison, Operand right, Label target);
  /// Spins on one instruction for as long as the comparison holds.
  void wait_while(Operand left, Is comparison, Operand right) { jump_if(left, comparison, right, here()); }

  /// Runs what `body` assembles, unless the comparison holds.
  template <typename Body>
  void unless(Operand left, Is comparison, Operand right, Body body) {
    const Label after = label();
    jump_if(left, comparison, right, after);
    body();
    place(after);
  }

  /// Runs what `body` assembles up to 255 times.
  template <typename Body>
  void repeat(Operand times, Body body) {
    emit({kPushCounter, times.source, low(times.argument)});
    const Label again = here();
    const Label after = label();
    instructions_.push_back({{kCountDown}, after});
    body();
    jump(again);
    place(after);
  }

  /// Every label that is jumped to must have been placed.
  [[nodiscard]] Bytes finish();

 private:
  struct Instruction {
    Bytes bytes;  // A branch's distance is not among them yet.
    std::optional<Label> target = std::nullopt;
    bool far = false;
  };

  /// Returns each branch's distance, from the first byte of its distance field to its target.
  [[nodiscard]] std::vector<int> distances() const;

  std::vector<Instruction> instructions_;
  std::vector<std::optional<std::size_t>> places_;  // Each label's entry is the instruction that follows it.
};

}  // namespace ttt::hal::rcx
