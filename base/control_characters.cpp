#include "base/control_characters.hpp"

#include <fmt/core.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace ttt {
namespace {

/// Returns `text` with each control replaced by what `replacement` returns for it.
template <typename Replacement>
std::string replace_controls(std::string_view text, Replacement replacement) {
  const std::vector<std::uint8_t> bytes(text.begin(), text.end());
  std::string result;
  for (std::size_t end = 0; end < bytes.size();) {
    const std::size_t start = end;
    UChar32 letter = 0;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): the macro is ICU's.
    U8_NEXT(bytes, end, bytes.size(), letter);
    if (letter < 0) {
      letter = bytes[start];
      end = start + 1;
    }
    const auto character = static_cast<char32_t>(letter);
    is_control(character) ? result += replacement(character) : result += text.substr(start, end - start);
  }
  return result;
}

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

}  // namespace

bool is_control(char32_t letter) {
  return letter < 0x20 || (letter >= 0x7F && letter <= 0x9F) || (letter >= 0x2028 && letter <= 0x202E) ||
         (letter >= 0x2066 && letter <= 0x2069);
}

std::string without_controls(std::string_view text, std::string_view kept) {
  if (is_plain_ascii(text)) return std::string(text);
  return replace_controls(text, [&](char32_t control) {
    const auto narrow = static_cast<char>(control);
    return control < 0x20 && kept.find(narrow) != std::string_view::npos ? narrow : ' ';
  });
}

std::string with_controls_escaped(std::string json) {
  if (is_plain_ascii(json)) return json;
  return replace_controls(json, [](char32_t control) { return fmt::format("\\u{:04x}", std::uint32_t{control}); });
}

}  // namespace ttt
