#include "sim/ev3/program.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace ttt::sim::ev3 {
namespace {

using Place = Parameter::Place;

using hal::ev3::kRelationCount;
using hal::ev3::kTypeCount;

/// The letters for 8 bits, 16 bits, 32 bits and a float.
constexpr std::string_view kTypeLetters = "bwlf";

struct Signature {
  Op op;
  /// A letter for each parameter. One after a star is repeated as often as the parameter before it says.
  std::string_view parameters;
};

constexpr std::array kSignatures = std::to_array<Signature>({
    {Op::kNop, ""},
    {Op::kJump, "l"},
    {Op::kJumpIfFalse, "bl"},
    {Op::kJumpIfTrue, "bl"},
    {Op::kTimerWait, "ll"},
    {Op::kTimerReady, "l"},
    {Op::kTimerRead, "l"},
    {Op::kKeepAlive, "b"},
    {Op::kSoundReady, ""},
    {Op::kDeviceList, "bbb"},
    {Op::kReadPercent, "bbbbb"},
    {Op::kReadSi, "bbbbf"},
    {Op::kOutputReset, "bb"},
    {Op::kOutputStop, "bbb"},
    {Op::kOutputPower, "bbb"},
    {Op::kOutputSpeed, "bbb"},
    {Op::kOutputStart, "bb"},
    {Op::kOutputRead, "bbbl"},
    {Op::kOutputTest, "bbb"},
    {Op::kOutputReady, "bb"},
    {Op::kStepPower, "bbblllb"},
    {Op::kTimePower, "bbblllb"},
    {Op::kStepSpeed, "bbblllb"},
    {Op::kTimeSpeed, "bbblllb"},
    {Op::kClearCount, "bb"},
    {Op::kGetCount, "bbl"},
    {Op::kBatteryVolts, "f"},
    {Op::kBatteryAmperes, "f"},
    {Op::kFirmwareVersion, "bb"},
    {Op::kBatteryPercent, "b"},
    {Op::kLed, "b"},
    {Op::kButtonIsDown, "bb"},
    {Op::kButtonWasBumped, "bb"},
    {Op::kSoundStop, ""},
    {Op::kTone, "bww"},
    {Op::kGetTypeMode, "bbbb"},
    {Op::kGetChanges, "bbf"},
    {Op::kClearChanges, "bb"},
    {Op::kReadyPercent, "bbbbb*b"},
    {Op::kReadyRaw, "bbbbb*l"},
    {Op::kReadySi, "bbbbb*f"},
    {Op::kGetBumps, "bbf"},
});

class Decoder {
 public:
  explicit Decoder(std::span<const std::uint8_t> code) : code_(code) {}

  std::optional<Program> decode() {
    Program program;
    program.index_at.assign(code_.size() + 1, -1);
    while (valid_) {
      program.index_at[position_] = static_cast<int>(program.instructions.size());
      if (position_ == code_.size()) return program;
      program.instructions.push_back(instruction());
    }
    return std::nullopt;
  }

 private:
  int byte() {
    valid_ = valid_ && position_ < code_.size();
    return valid_ ? code_[position_++] : 0;
  }

  std::int32_t number(int size, bool is_signed) {
    std::uint32_t bits = 0;
    for (int index = 0; index < size; ++index) bits = bits >> 8U | static_cast<std::uint32_t>(byte()) << 24U;
    const int spare = 32 - 8 * size;
    return is_signed ? static_cast<std::int32_t>(bits) >> spare : static_cast<std::int32_t>(bits >> spare);
  }

  /// No instruction here takes text, so like the firmware this reads a number from a string's first bytes.
  std::int32_t text() {
    std::uint32_t bits = 0;
    for (int shift = 0, letter = byte(); letter != 0; shift += 8, letter = byte()) {
      if (shift < 32) bits |= static_cast<std::uint32_t>(letter) << shift;
    }
    return static_cast<std::int32_t>(bits);
  }

  Parameter parameter(Type type) {
    const int first = byte();
    const bool is_variable = (first & 0x40) != 0;
    Parameter result{!is_variable ? Place::kConstant : (first & 0x20) != 0 ? Place::kGlobal : Place::kLocal, type};
    const int form = first & (is_variable ? 0x1F : 0x3F);
    if ((first & 0x80) == 0) {
      result.value = form > 0x1F ? form - 0x40 : form;
    } else if (form >= 1 && form <= 3) {
      result.value = number(form == 3 ? 4 : form, !is_variable);
    } else if (first == 0x80 || first == 0x84) {
      result.value = text();
    } else {
      valid_ = false;  // Handles and labels belong to stored programs.
    }
    if (is_variable && result.value % hal::ev3::size_of(type) != 0) valid_ = false;
    return result;
  }

  int constant(const Parameter& parameter) {
    valid_ = valid_ && parameter.place == Parameter::Place::kConstant;
    return parameter.value;
  }

  /// Sets the operation, and returns the letters of its parameters.
  std::string operation(Instruction& instruction) {
    int opcode = byte();
    const char type = kTypeLetters[static_cast<std::size_t>(opcode % kTypeCount)];
    int group = 0;
    const auto in_family = [&](Op first, int groups) {
      instruction.op = first;
      group = opcode / kTypeCount - static_cast<int>(first) / kTypeCount;
      return group >= 0 && group < groups;
    };
    if (in_family(Op::kAdd, 1) || in_family(Op::kSubtract, 1) || in_family(Op::kMultiply, 1)) return {type, type, type};
    if (in_family(Op::kMove, kTypeCount)) return {kTypeLetters[static_cast<std::size_t>(group)], type};
    if (in_family(Op::kCompare, kRelationCount) || in_family(Op::kJumpIf, kRelationCount)) {
      instruction.relation = static_cast<Relation>(group);
      return {type, type, instruction.op == Op::kCompare ? 'b' : 'l'};
    }

    const auto has_subcode = [&](const Signature& known) { return static_cast<int>(known.op) >> 8 == opcode; };
    if (opcode != 0 && std::ranges::any_of(kSignatures, has_subcode)) {
      opcode = opcode << 8 | (constant(parameter(Type::k8)) & 0xFF);
    }
    for (const Signature& known : kSignatures) {
      if (static_cast<int>(known.op) != opcode) continue;
      instruction.op = known.op;
      return std::string(known.parameters);
    }
    valid_ = false;
    return "";
  }

  Instruction instruction() {
    Instruction result;
    int repeats = 1;
    for (const char letter : operation(result)) {
      if (!valid_) break;
      if (letter == '*') {
        repeats = constant(result.parameters.at(result.parameter_count - 1));
        continue;
      }
      for (int index = 0; index < repeats && valid_; ++index) {
        valid_ = result.parameter_count < result.parameters.size();
        if (valid_)
          result.parameters[result.parameter_count++] = parameter(static_cast<Type>(kTypeLetters.find(letter)));
      }
    }
    result.end = static_cast<int>(position_);
    return result;
  }

  std::span<const std::uint8_t> code_;
  std::size_t position_ = 0;
  bool valid_ = true;
};

}  // namespace

std::optional<Program> decode(std::span<const std::uint8_t> code) { return Decoder(code).decode(); }

}  // namespace ttt::sim::ev3
