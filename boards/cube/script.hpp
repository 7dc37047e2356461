#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/json_value.hpp"

namespace ttt::boards::cube {

constexpr std::size_t kMostScriptBytes = 64 * kKibibyte;
constexpr std::array<std::string_view, 2> kBuiltInGames{"pipes", "ladybird"};

/// A script is the Lua text that all eight modules run.
struct Script {
  /// Messages and logs call the game by this name.
  std::string name;
  std::string text;
  /// This is empty unless the script came from a file.
  std::string path;
};

/// Returns a built-in game, or reads a file. Throws `unknown_game`, `file_unreadable` or `file_too_large`.
[[nodiscard]] Script load_script(const std::string& name);

/// Returns whether `name` names a file, and not a built-in game.
[[nodiscard]] bool names_script_file(std::string_view name);

/// Reads the fields `text` and optionally `name` of a request from the Workshop. Throws `bad_field` or
/// `file_too_large`.
[[nodiscard]] Script read_draft(const JsonValue& fields);

/// Returns the commented game that a pupil starts from.
[[nodiscard]] std::string_view starter_script();

/// Writes a new file with the starter, or with the built-in game `from`. Throws `bad_call` if the file exists.
void write_new_script(const std::string& path, const std::string& from);

}  // namespace ttt::boards::cube
