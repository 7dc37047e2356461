#pragma once

#include <string>
#include <vector>

namespace ttt {

/// Returns whether two paths name one file, by any spelling or link, and whether or not the file exists yet.
[[nodiscard]] bool same_file(const std::string& one, const std::string& other);

/// Throws `bad_call` if writing `output` would destroy one of the other files that the command was given.
void require_not_an_input(const std::string& output, const std::vector<std::string>& others);

}  // namespace ttt
