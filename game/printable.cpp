#include "game/printable.hpp"

#include <unicode/utf8.h>

#include <algorithm>
#include <vector>

#include "base/control_characters.hpp"

namespace ttt::game {

std::string printable(std::string_view text, std::size_t longest) {
  const std::string_view head = text.substr(0, longest + 1);
  const std::vector<std::uint8_t> bytes(head.begin(), head.end());
  auto kept = static_cast<int>(std::min(text.size(), longest));
  if (longest < text.size()) U8_SET_CP_START(bytes.data(), 0, kept);
  return without_controls(text.substr(0, static_cast<std::size_t>(kept)));
}

}  // namespace ttt::game
