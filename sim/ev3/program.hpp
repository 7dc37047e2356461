#pragma once

#include <optional>
#include <span>
#include <vector>

#include "hal/ev3/bytecode.hpp"

namespace ttt::sim::ev3 {

using hal::ev3::Op;
using hal::ev3::Relation;
using hal::ev3::Type;

struct Parameter {
  enum class Place : std::uint8_t { kConstant, kLocal, kGlobal };

  Place place = Place::kConstant;
  /// The type as which the instruction reads or writes the parameter.
  Type type = Type::k8;
  /// A constant's bits, cut to its type and sign-extended, or a variable's offset.
  std::int32_t value = 0;
};

struct Instruction {
  /// For a family of opcodes, such as ADD8 to ADDF, this is the first of them.
  Op op = Op::kNop;
  Relation relation = Relation::kLess;
  /// Where the next instruction begins, in bytes, from which a jump is counted.
  int end = 0;
  /// These lie in Program::parameters.
  std::span<const Parameter> parameters;
};

/// A direct command's byte code, decoded.
struct Program {
  Program() = default;
  /// A copy's instructions would still refer to the original's parameters.
  Program(Program&&) = default;
  Program& operator=(Program&&) = default;

  std::vector<Instruction> instructions;
  std::vector<Parameter> parameters;
  /// For each byte and for the end, this holds the index of the instruction that begins there, or -1.
  std::vector<int> index_at;
};

/// Returns nothing if the brick would reject the code: for an unknown opcode, a torn instruction or a misaligned
/// variable.
[[nodiscard]] std::optional<Program> decode(std::span<const std::uint8_t> code);

}  // namespace ttt::sim::ev3
