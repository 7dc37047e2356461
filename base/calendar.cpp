#include "base/calendar.hpp"

#include <array>
#include <ctime>

namespace ttt {

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm local = {};
  ::localtime_r(&now, &local);
  std::array<char, 16> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%F", &local)};
}

}  // namespace ttt
