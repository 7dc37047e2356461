#pragma once

#include <array>
#include <span>
#include <string_view>

#include "sim/ev3/program.hpp"

namespace ttt::sim::ev3 {

/// The variables of direct commands. As on the brick, globals keep what earlier commands left, and no offset is
/// checked: one that is too large reaches whatever lies there.
class Memory {
 public:
  /// Lays a command's locals out after its globals, and clears them.
  void begin(int globals, int locals);
  [[nodiscard]] std::span<const std::uint8_t> globals() const { return std::span(bytes_).first(globals_); }

  [[nodiscard]] std::int32_t integer(const Parameter& parameter) const;
  /// Reads a parameter of any type, since a double holds each of them exactly.
  [[nodiscard]] double number(const Parameter& parameter) const;

  /// Stores as many of the low bits as fit. Writing to a constant does nothing.
  void store_bits(const Parameter& parameter, std::uint32_t bits);
  /// Converts to the parameter's type, within its range. NaN becomes the type's "no value".
  void store(const Parameter& parameter, double value);
  /// Stores the bytes from the parameter's place onwards.
  void store_bytes(const Parameter& parameter, std::string_view bytes);
  /// Copies and converts a value, as the MOVE instruction does.
  void move(const Parameter& from, const Parameter& to);

 private:
  static constexpr std::size_t kSize = 2048;

  [[nodiscard]] std::size_t address(const Parameter& parameter) const;

  std::array<std::uint8_t, kSize> bytes_{};
  std::size_t globals_ = 0;
  std::size_t first_local_ = 0;
};

}  // namespace ttt::sim::ev3
