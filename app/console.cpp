#include "app/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <utility>

#include "base/control_characters.hpp"
#include "base/line_splitter.hpp"

namespace ttt::app {
namespace {

/// A closed pipe or a full disk is no reason to abandon a turn, so errors wait until the command ends.
void put(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

constexpr std::size_t kLongestTypedLine = 4096;

struct StandardInput {
  LineSplitter lines;
  std::optional<std::string> waiting;
};

StandardInput& standard_input() {
  static StandardInput input;
  return input;
}

std::optional<std::string> take_typed_line() {
  if (!line_waiting()) return std::nullopt;
  std::string line = std::exchange(standard_input().waiting, {}).value_or("");
  std::erase(line, '\0');
  return line.substr(0, kLongestTypedLine);
}

}  // namespace

void say(std::string_view line) { put(without_controls(line, "\n\t") + "\n"); }
void say(const JsonObject& object) { say(object.text()); }

std::optional<std::string> read_line(std::string_view prompt) {
  if (!prompt.empty()) put(prompt);
  if (std::ferror(stdout) != 0) return std::nullopt;  // Nobody would see the answer.
  std::optional<std::string> line = take_typed_line();
  while (!line) {
    std::array<char, kLongestTypedLine> block{};
    const ssize_t count = ::read(STDIN_FILENO, block.data(), block.size());
    if (count < 0) return std::nullopt;
    if (count == 0) {
      standard_input().lines.finish();
      return take_typed_line();
    }
    standard_input().lines.add({block.data(), static_cast<std::size_t>(count)});
    line = take_typed_line();
  }
  return line;
}

bool line_waiting() {
  StandardInput& input = standard_input();
  if (!input.waiting) input.waiting = input.lines.next();
  if (!input.waiting) input.lines.cut_unfinished(kLongestTypedLine);
  return input.waiting.has_value();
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
