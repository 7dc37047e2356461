#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace ttt {

/// Replaces every `from` in `text` by `to`. `from` must not be empty.
inline void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::size_t found = text.find(from);
  if (found == std::string::npos) return;
  std::string result;
  std::size_t done = 0;
  for (; found != std::string::npos; found = text.find(from, done)) {
    result.append(text, done, found - done).append(to);
    done = found + from.size();
  }
  text = std::move(result.append(text, done));
}

}  // namespace ttt
