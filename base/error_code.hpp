#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace ttt {

/// The stable name of an error, in snake_case, on which users' scripts rely. Each folder declares those that it
/// introduces as constants in its `error_codes.hpp`, so a misspelt code does not compile.
class ErrorCode {
 public:
  /// Makes the code that stands for no error.
  constexpr ErrorCode() = default;
  /// Apart from the constants, this serves only for a code that is read from a log. A longer name is cut short.
  constexpr explicit ErrorCode(std::string_view name) {
    std::copy_n(name.begin(), std::min(name.size(), kLongestName), letters_.begin());
  }

  [[nodiscard]] constexpr std::string_view name() const { return letters_.data(); }
  [[nodiscard]] constexpr bool empty() const { return name().empty(); }
  bool operator==(const ErrorCode&) const = default;

 private:
  static constexpr std::size_t kLongestName = 39;
  std::array<char, kLongestName + 1> letters_{};
};

}  // namespace ttt
