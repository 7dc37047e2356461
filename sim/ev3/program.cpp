#include "sim/ev3/program.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace ttt::sim::ev3 {
namespace {

using Place = Parameter::Place;

using hal::ev3::kRelationCount;
using hal::ev3::kTypeCount;

/// The letters for 8 bits, 16 bits, 32 bits and a float.
constexpr std::string_view kTypeLetters = "bwlf";
constexpr std::size_t kMostParameters = 13;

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

/// Says how an instruction that begins with a certain byte goes on.
struct Form {
  bool known = false;
  bool has_subcode = false;
  Op op = Op::kNop;
  Relation relation = Relation::kLess;
  std::array<Type, 7> types{};
  std::size_t count = 0;
  bool repeats_last = false;
};

constexpr Form form_of(const Signature& signature) {
  Form form{.known = true, .op = signature.op};
  for (const char letter : signature.parameters) {
    form.repeats_last = form.repeats_last || letter == '*';
    if (letter != '*') form.types.at(form.count++) = static_cast<Type>(kTypeLetters.find(letter));
  }
  return form;
}

constexpr Form form_of(int opcode) {
  const auto type = static_cast<Type>(opcode % kTypeCount);
  const auto group_in = [&](Op first) { return opcode / kTypeCount - static_cast<int>(first) / kTypeCount; };
  for (const Op op : {Op::kAdd, Op::kSubtract, Op::kMultiply}) {
    if (group_in(op) == 0) return {.known = true, .op = op, .types = {type, type, type}, .count = 3};
  }
  if (const int group = group_in(Op::kMove); group >= 0 && group < kTypeCount)
    return {.known = true, .op = Op::kMove, .types = {static_cast<Type>(group), type}, .count = 2};
  for (const Op op : {Op::kCompare, Op::kJumpIf}) {
    if (group_in(op) < 0 || group_in(op) >= kRelationCount) continue;
    return {.known = true,
            .op = op,
            .relation = static_cast<Relation>(group_in(op)),
            .types = {type, type, op == Op::kCompare ? Type::k8 : Type::k32},
            .count = 3};
  }
  for (const Signature& known : kSignatures) {
    if (opcode != 0 && static_cast<int>(known.op) >> 8 == opcode) return {.has_subcode = true};
    if (static_cast<int>(known.op) == opcode) return form_of(known);
  }
  return {};
}

constexpr auto kForms = [] {
  std::array<Form, UINT8_MAX + 1> forms;
  for (int opcode = 0; Form& form : forms) form = form_of(opcode++);
  return forms;
}();

constexpr auto kSubcodeForms = [] {
  std::array<Form, kSignatures.size()> forms;
  std::ranges::transform(kSignatures, forms.begin(), [](const Signature& signature) { return form_of(signature); });
  return forms;
}();

class Decoder {
 public:
  explicit Decoder(std::span<const std::uint8_t> code) : code_(code) {}

  std::optional<Program> decode() {
    program_.index_at.assign(code_.size() + 1, -1);
    program_.instructions.reserve(code_.size() / 2);
    // Each parameter takes a byte at least, so these never move.
    program_.parameters.reserve(code_.size());
    while (valid_) {
      program_.index_at[position_] = static_cast<int>(program_.instructions.size());
      if (position_ == code_.size()) return std::move(program_);
      add_instruction();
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
    if (is_variable && (result.value & (hal::ev3::size_of(type) - 1)) != 0) valid_ = false;
    const int spare_bits = is_variable ? 0 : 32 - 8 * hal::ev3::size_of(type);
    result.value = static_cast<std::int32_t>(static_cast<std::uint32_t>(result.value) << spare_bits) >> spare_bits;
    return result;
  }

  int constant(const Parameter& parameter) {
    valid_ = valid_ && parameter.place == Parameter::Place::kConstant;
    return parameter.value;
  }

  /// Reads the operation, and returns its form.
  const Form& operation() {
    const int opcode = byte();
    const Form& form = kForms[static_cast<std::size_t>(opcode)];
    if (!form.has_subcode) return form;
    const auto wanted = static_cast<Op>(opcode << 8 | (constant(parameter(Type::k8)) & 0xFF));
    const auto* const found = std::ranges::find(kSignatures, wanted, &Signature::op);
    return found == kSignatures.end() ? form : kSubcodeForms[static_cast<std::size_t>(found - kSignatures.begin())];
  }

  void add_instruction() {
    const Form& form = operation();
    valid_ = valid_ && form.known;
    std::vector<Parameter>& parameters = program_.parameters;
    const std::size_t first = parameters.size();
    for (std::size_t index = 0; index < form.count; ++index) {
      const int repeats = form.repeats_last && index + 1 == form.count ? constant(parameters.back()) : 1;
      for (int repeat = 0; repeat < repeats && valid_; ++repeat) {
        valid_ = parameters.size() - first < kMostParameters;
        parameters.push_back(parameter(form.types[index]));
      }
      if (!valid_) return;
    }
    Instruction& instruction = program_.instructions.emplace_back();
    instruction.op = form.op;
    instruction.relation = form.relation;
    instruction.end = static_cast<int>(position_);
    instruction.parameters = std::span(parameters).subspan(first);
  }

  Program program_;
  std::span<const std::uint8_t> code_;
  std::size_t position_ = 0;
  bool valid_ = true;
};

}  // namespace

[[gnu::flatten]] std::optional<Program> decode(std::span<const std::uint8_t> code) { return Decoder(code).decode(); }

}  // namespace ttt::sim::ev3
