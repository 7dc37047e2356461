#pragma once

#include <bit>
#include <initializer_list>
#include <optional>
#include <vector>

#include "hal/ev3/bytecode.hpp"
#include "hal/link/transport.hpp"

namespace ttt::hal::ev3 {

/// Globals come back in the reply and outlive the command. Locals start at zero.
struct Variable {
  Type type;
  bool global;
  int offset;
};

/// An offset that does not suit the type does not compile, since the brick would reject the whole command.
[[nodiscard]] consteval Variable variable(Type type, bool is_global, int offset) {
  if (offset % size_of(type) != 0) throw "A variable's offset must be a multiple of its size.";
  return {type, is_global, offset};
}
[[nodiscard]] consteval Variable global(Type type, int offset) { return variable(type, true, offset); }
[[nodiscard]] consteval Variable local(Type type, int offset) { return variable(type, false, offset); }

/// A parameter: a variable, or a constant. The brick takes a constant's bits for a float, so see real().
struct Operand {
  Operand(int value) : constant(value) {}
  Operand(Variable value) : variable(value) {}

  int constant = 0;
  std::optional<Variable> variable;
};

[[nodiscard]] inline Operand real(float value) { return std::bit_cast<std::int32_t>(value); }

struct Condition {
  Variable left;
  Relation relation;
  Operand right;
};

[[nodiscard]] inline Condition operator<(Variable left, Operand right) { return {left, Relation::kLess, right}; }
[[nodiscard]] inline Condition operator>(Variable left, Operand right) { return {left, Relation::kGreater, right}; }
[[nodiscard]] inline Condition operator<=(Variable left, Operand right) { return {left, Relation::kAtMost, right}; }
[[nodiscard]] inline Condition operator>=(Variable left, Operand right) { return {left, Relation::kAtLeast, right}; }
[[nodiscard]] inline Condition is(Variable left, Operand right) { return {left, Relation::kEqual, right}; }
[[nodiscard]] inline Condition is_not(Variable left, Operand right) { return {left, Relation::kUnequal, right}; }
[[nodiscard]] Condition opposite(Condition condition);

struct Label {
  std::size_t index;
};

/// Writes byte code, with every parameter and jump in its shortest form.
class Assembler {
 public:
  Assembler();

  Assembler& emit(Op op, std::initializer_list<Operand> operands = {});

  /// Copies a value, and converts it if `from` is a variable of another type.
  void set(Variable to, Operand from);
  void add(Variable to, Operand left, Operand right);
  void subtract(Variable to, Operand left, Operand right);
  void multiply(Variable to, Operand left, Operand right);

  [[nodiscard]] Label label();
  void place(Label label);
  void jump(Label to);
  void jump_if(const Condition& condition, Label to);

  /// The code that `body` writes runs only if the condition holds.
  template <typename Body>
  void when(const Condition& condition, Body body) {
    const Label skip = label();
    jump_if(opposite(condition), skip);
    body();
    place(skip);
  }

  /// Every label that is jumped to must have been placed.
  [[nodiscard]] Bytes code() const;

 private:
  /// A run of code that ends at a label, or with a jump whose distance is still to be added.
  struct Block {
    std::size_t end;  // It ends here in `bytes_`.
    std::optional<Label> jumps_to;
  };

  void end_block(std::optional<Label> jumps_to);

  Bytes bytes_;
  std::vector<Block> blocks_;  // The block that is still being written is not among them.
  std::vector<std::optional<std::size_t>> block_of_label_;
};

}  // namespace ttt::hal::ev3
