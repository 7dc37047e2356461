#include "sim/ev3/memory.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace ttt::sim::ev3 {
namespace {

using hal::ev3::size_of;
using Place = Parameter::Place;

static_assert(std::endian::native == std::endian::little, "Variables are kept in the brick's order of bytes.");

template <typename Integer>
Integer load(const std::uint8_t* bytes) {
  Integer value = 0;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

double no_value(Type type) { return -static_cast<double>(std::int64_t{1} << (8 * size_of(type) - 1)); }

}  // namespace

void Memory::begin(int globals, int locals) {
  globals_ = static_cast<std::size_t>(globals);
  first_local_ = (globals_ + 3) / 4 * 4;
  std::ranges::fill(std::span(bytes_).subspan(first_local_, static_cast<std::size_t>(locals)), 0);
}

// Variables are aligned, so none runs over the end.
std::size_t Memory::address(const Parameter& parameter) const {
  return ((parameter.place == Place::kLocal ? first_local_ : 0) + static_cast<std::uint32_t>(parameter.value)) % kSize;
}

std::int32_t Memory::integer(const Parameter& parameter) const {
  if (parameter.place == Place::kConstant) return parameter.value;
  const std::uint8_t* const bytes = &bytes_[address(parameter)];
  if (parameter.type == Type::k8) return load<std::int8_t>(bytes);
  return parameter.type == Type::k16 ? load<std::int16_t>(bytes) : load<std::int32_t>(bytes);
}

double Memory::number(const Parameter& parameter) const {
  const std::int32_t bits = integer(parameter);
  return parameter.type == Type::kFloat ? static_cast<double>(std::bit_cast<float>(bits)) : bits;
}

void Memory::store_bits(const Parameter& parameter, std::uint32_t bits) {
  if (parameter.place == Place::kConstant) return;
  std::uint8_t* const bytes = &bytes_[address(parameter)];
  if (parameter.type == Type::k8) {
    std::memcpy(bytes, &bits, 1);
  } else if (parameter.type == Type::k16) {
    std::memcpy(bytes, &bits, 2);
  } else {
    std::memcpy(bytes, &bits, 4);
  }
}

void Memory::store(const Parameter& parameter, double value) {
  if (parameter.type == Type::kFloat) {
    store_bits(parameter, std::bit_cast<std::uint32_t>(static_cast<float>(value)));
    return;
  }
  const double none = no_value(parameter.type);
  const double fitted = std::isnan(value) ? none : std::clamp(value, none + 1, -none - 1);
  store_bits(parameter, static_cast<std::uint32_t>(static_cast<std::int32_t>(fitted)));
}

void Memory::store_bytes(const Parameter& parameter, std::string_view bytes) {
  if (parameter.place == Place::kConstant) return;
  for (std::size_t at = address(parameter); const char byte : bytes) {
    bytes_[at++ % kSize] = static_cast<std::uint8_t>(byte);
  }
}

void Memory::move(const Parameter& from, const Parameter& to) {
  if (from.type == to.type) {
    store_bits(to, static_cast<std::uint32_t>(integer(from)));
    return;
  }
  const bool missing = from.type != Type::kFloat && number(from) == no_value(from.type);
  store(to, missing ? std::numeric_limits<double>::quiet_NaN() : number(from));
}

}  // namespace ttt::sim::ev3
