#include "base/outputs.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "base/error.hpp"
#include "base/error_codes.hpp"

namespace ttt {

bool same_file(const std::string& one, const std::string& other) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const auto spelling = [&](const std::string& path) { return fs::absolute(path, ignored).lexically_normal(); };
  return !one.empty() && (spelling(one) == spelling(other) || fs::equivalent(one, other, ignored));
}

void require_not_an_input(const std::string& output, const std::vector<std::string>& others) {
  for (const std::string& other : others) {
    if (!same_file(output, other)) continue;
    throw bad_input(codes::kBadCall, fmt::format("Writing {} would overwrite a file that this command uses.", output),
                    "Give the output a name of its own.");
  }
}

}  // namespace ttt
