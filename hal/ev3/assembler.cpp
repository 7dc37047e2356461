#include "hal/ev3/assembler.hpp"

#include <array>
#include <utility>

namespace ttt::hal::ev3 {
namespace {

constexpr int kLargestShortForm = 31;

/// Appends a long form. Its first byte is `form` plus 1, 2 or 3 for a value of 1, 2 or 4 bytes.
void append_long(Bytes& bytes, int form, int value, int size) {
  bytes.push_back(static_cast<std::uint8_t>(form + (size == 4 ? 3 : size)));
  for (int index = 0; index < size; ++index) bytes.push_back(static_cast<std::uint8_t>(value >> (8 * index)));
}

/// Returns how many bytes follow a constant's first. The least value of each size means "no value", and is avoided.
int size_of_constant(int value) {
  if (value >= -kLargestShortForm - 1 && value <= kLargestShortForm) return 0;
  if (value >= -INT8_MAX && value <= INT8_MAX) return 1;
  return value >= -INT16_MAX && value <= INT16_MAX ? 2 : 4;
}

void append_constant(Bytes& bytes, int value, int size) {
  size == 0 ? bytes.push_back(static_cast<std::uint8_t>(value & 0x3F)) : append_long(bytes, 0x80, value, size);
}

void append(Bytes& bytes, const Operand& operand) {
  if (!operand.variable) {
    append_constant(bytes, operand.constant, size_of_constant(operand.constant));
    return;
  }
  const int offset = operand.variable->offset;
  const int form = operand.variable->global ? 0x60 : 0x40;
  if (offset <= kLargestShortForm) {
    bytes.push_back(static_cast<std::uint8_t>(form + offset));
  } else {
    append_long(bytes, 0x80 + form, offset, offset <= UINT8_MAX ? 1 : 2);
  }
}

Op variant(Op first, int group, Type type) {
  return static_cast<Op>(static_cast<int>(first) + kTypeCount * group + static_cast<int>(type));
}

}  // namespace

Condition opposite(Condition condition) {
  using enum Relation;
  constexpr std::array kOpposites{kAtLeast, kAtMost, kUnequal, kEqual, kGreater, kLess};
  condition.relation = kOpposites.at(static_cast<std::size_t>(condition.relation));
  return condition;
}

Assembler::Assembler() {
  // A slice is written several times a second, and needs about this much.
  constexpr std::size_t kUsualBytes = 1024;
  constexpr std::size_t kUsualBlocks = 128;
  bytes_.reserve(kUsualBytes);
  blocks_.reserve(kUsualBlocks);
  block_of_label_.reserve(kUsualBlocks);
}

Assembler& Assembler::emit(Op op, std::initializer_list<Operand> operands) {
  const auto number = static_cast<std::uint16_t>(op);
  if (number > UINT8_MAX) bytes_.push_back(static_cast<std::uint8_t>(number >> 8U));
  bytes_.push_back(static_cast<std::uint8_t>(number));
  for (const Operand& operand : operands) append(bytes_, operand);
  return *this;
}

void Assembler::set(Variable to, Operand from) {
  emit(variant(Op::kMove, static_cast<int>(from.variable.value_or(to).type), to.type), {from, to});
}

void Assembler::add(Variable to, Operand left, Operand right) {
  emit(variant(Op::kAdd, 0, to.type), {left, right, to});
}

void Assembler::subtract(Variable to, Operand left, Operand right) {
  emit(variant(Op::kSubtract, 0, to.type), {left, right, to});
}

void Assembler::multiply(Variable to, Operand left, Operand right) {
  emit(variant(Op::kMultiply, 0, to.type), {left, right, to});
}

Label Assembler::label() {
  block_of_label_.emplace_back();
  return {block_of_label_.size() - 1};
}

void Assembler::end_block(std::optional<Label> jumps_to) { blocks_.push_back({bytes_.size(), jumps_to}); }

void Assembler::place(Label label) {
  end_block(std::nullopt);
  block_of_label_.at(label.index) = blocks_.size();
}

void Assembler::jump(Label to) { emit(Op::kJump).end_block(to); }

void Assembler::jump_if(const Condition& condition, Label to) {
  const auto& [left, relation, right] = condition;
  const bool tests_flag = left.type == Type::k8 && !right.variable && right.constant == 0;
  if (tests_flag && (relation == Relation::kEqual || relation == Relation::kUnequal)) {
    emit(relation == Relation::kEqual ? Op::kJumpIfFalse : Op::kJumpIfTrue, {left});
  } else {
    emit(variant(Op::kJumpIf, static_cast<int>(relation), left.type), {left, right});
  }
  end_block(to);
}

Bytes Assembler::code() const {
  // Every jump starts in the shortest form. Lengthening one may put another out of reach, so this goes round again.
  std::vector<int> sizes(blocks_.size());
  std::vector<int> starts(blocks_.size() + 1);
  const auto distance = [&](std::size_t block) {
    return starts[block_of_label_.at(blocks_[block].jumps_to->index).value()] - starts[block + 1];
  };
  for (bool grown = true; grown;) {
    int jump_bytes = 0;
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      if (blocks_[block].jumps_to) jump_bytes += 1 + sizes[block];
      starts[block + 1] = static_cast<int>(blocks_[block].end) + jump_bytes;
    }
    grown = false;
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      if (!blocks_[block].jumps_to || size_of_constant(distance(block)) <= sizes[block]) continue;
      sizes[block] = size_of_constant(distance(block));
      grown = true;
    }
  }

  Bytes bytes;
  bytes.reserve(bytes_.capacity());
  auto copied = bytes_.begin();
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    if (!blocks_[block].jumps_to) continue;
    const auto end = bytes_.begin() + static_cast<std::ptrdiff_t>(blocks_[block].end);
    bytes.insert(bytes.end(), std::exchange(copied, end), end);
    append_constant(bytes, distance(block), sizes[block]);
  }
  bytes.insert(bytes.end(), copied, bytes_.end());
  return bytes;
}

}  // namespace ttt::hal::ev3
