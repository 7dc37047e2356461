#include "app/console.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "base/text.hpp"

namespace ttt::app {
namespace {

/// A closed pipe or a full disk is no reason to abandon a turn, so errors wait until the command ends.
void put(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace

void say(std::string_view line) { put(std::string(line) + "\n"); }
void say(const JsonObject& object) { say(object.text()); }

std::optional<std::string> read_line(std::string_view prompt) {
  constexpr std::size_t kLongest = 4096;
  if (!prompt.empty()) put(prompt);
  if (std::ferror(stdout) != 0) return std::nullopt;  // Nobody would see the answer.
  static bool after_return = false;
  std::string line;
  int letter = 0;
  while ((letter = std::getchar()) != EOF) {
    if (letter == '\0' || letter >= 0xFE) continue;  // UTF-16 adds these bytes; UTF-8 has none.
    const bool second_half = after_return && letter == '\n';
    after_return = letter == '\r';
    if (second_half) continue;
    if (letter == '\n' || letter == '\r') break;
    if (line.size() < kLongest) line += static_cast<char>(letter);
  }
  if (letter == EOF && (line.empty() || std::ferror(stdin) != 0)) return std::nullopt;
  return decode_text(line);
}

std::string draw_board(std::string_view cells, bool numbered) {
  const auto shown = [&](std::size_t at) {
    return numbered && cells[at] == '.' ? static_cast<char>('1' + at) : cells[at];
  };
  std::string picture;
  for (std::size_t at = 0; at < 9; at += 3) {
    picture +=
        fmt::format("{}   {} | {} | {}", at > 0 ? "\n  ---+---+---\n" : "", shown(at), shown(at + 1), shown(at + 2));
  }
  return picture;
}

}  // namespace ttt::app
