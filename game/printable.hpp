#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ttt::game {

/// The longest reason or rule name that is passed on, in bytes.
constexpr std::size_t kLongestReason = 200;

/// Turns a pupil's text into one line that cannot steer a terminal. Control characters become spaces, and it is cut
/// between characters after at most `longest` bytes.
[[nodiscard]] std::string printable(std::string_view text, std::size_t longest = kLongestReason);

}  // namespace ttt::game
