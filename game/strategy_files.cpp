#include "game/strategy_files.hpp"

#include <algorithm>

#include "game/answer_table.hpp"
#include "game/catalogue.hpp"

namespace ttt::game {

StrategyFiles list_strategy_files(const std::string& folder) {
  StrategyFiles files;
  for (std::filesystem::directory_iterator file(folder, files.problem), end; !files.problem && file != end;
       file.increment(files.problem)) {
    const std::string name = file->path().filename().string();
    std::error_code ignored;
    if (name.starts_with('.')) continue;
    if (!file->is_regular_file(ignored) || !(language_of(name) || holds_answer_table(file->path()))) {
      files.others.push_back(file->path());
      continue;
    }
    (name.starts_with('_') ? files.shared_modules : files.strategies).push_back(file->path());
  }
  std::ranges::sort(files.strategies);
  std::ranges::sort(files.shared_modules);
  std::ranges::sort(files.others);
  return files;
}

}  // namespace ttt::game
