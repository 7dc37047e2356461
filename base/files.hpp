#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Paths are plain strings in the project's headers, because <filesystem> is slow to compile.
namespace ttt {

constexpr std::size_t kKibibyte = 1024;
constexpr std::size_t kMebibyte = 1024 * kKibibyte;

/// The bytes of a file. `what` names it in errors, as in "config". Throws `file_unreadable` or `file_too_large`.
[[nodiscard]] std::string read_file(const std::string& path, std::string_view what, std::size_t limit);

/// Reads a file as read_file() does, and passes it through decode_text().
[[nodiscard]] std::string read_text_file(const std::string& path, std::string_view what, std::size_t limit);

/// Writes a file whole or not at all: a crash or a full disk leaves the old contents. Throws `file_unwritable`.
void replace_file(const std::string& path, std::string_view contents);

/// `path` as seen from the folder that holds `file`. An absolute path stays as it is.
[[nodiscard]] std::string path_beside(const std::string& file, const std::string& path);

/// Where the program keeps what it remembers: $XDG_STATE_HOME/ttt, or ~/.local/state/ttt. It may not exist yet.
[[nodiscard]] std::string state_folder();

/// The folder that holds the running program, from which installed files are found.
[[nodiscard]] std::string program_folder();

}  // namespace ttt
