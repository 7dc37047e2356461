#include "sim/ev3/memory.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace ttt::sim::ev3 {
namespace {

using hal::ev3::size_of;
using Place = Parameter::Place;

double no_value(Type type) { return -std::ldexp(1, 8 * size_of(type) - 1); }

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
  const int size = size_of(parameter.type);
  auto bits = static_cast<std::uint32_t>(parameter.value) << (32 - 8 * size);
  if (parameter.place != Place::kConstant) {
    const std::uint8_t* const bytes = &bytes_[address(parameter)];
    bits = std::uint32_t{bytes[size - 1]} << 24U;
    if (size > 1) bits |= std::uint32_t{bytes[size - 2]} << 16U;
    if (size > 2) bits |= std::uint32_t{bytes[1]} << 8U | bytes[0];
  }
  return static_cast<std::int32_t>(bits) >> (32 - 8 * size);
}

double Memory::number(const Parameter& parameter) const {
  const std::int32_t bits = integer(parameter);
  return parameter.type == Type::kFloat ? static_cast<double>(std::bit_cast<float>(bits)) : bits;
}

void Memory::store_bits(const Parameter& parameter, std::uint32_t bits) {
  if (parameter.place == Place::kConstant) return;
  std::uint8_t* const bytes = &bytes_[address(parameter)];
  for (int index = 0; index < size_of(parameter.type); ++index) {
    bytes[index] = static_cast<std::uint8_t>(bits >> (8 * index));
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
