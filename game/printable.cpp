#include "game/printable.hpp"

#include <algorithm>

namespace ttt::game {

std::string printable(std::string_view text, std::size_t longest) {
  std::size_t kept = std::min(text.size(), longest);
  while (kept > 0 && kept < text.size() && (static_cast<unsigned char>(text[kept]) & 0xC0U) == 0x80U) --kept;
  std::string line(text.substr(0, kept));
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, ' ');
  return line;
}

}  // namespace ttt::game
