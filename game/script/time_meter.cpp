#include "game/script/time_meter.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace ttt::game {
namespace {

struct Activity {
  long long ticks = 0;
  bool runnable = false;
};

/// Reads the `stat` file of a process or thread. Its ticks include those of the children that it has waited for.
Activity read_activity(const std::filesystem::path& folder) {
  constexpr int kFieldsBeforeTimes = 10;
  std::string line;
  std::getline(std::ifstream(folder / "stat"), line);
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  std::string word;
  Activity activity{.runnable = fields >> word && word == "R"};
  for (int field = 0; field < kFieldsBeforeTimes; ++field) fields >> word;
  for (long long field = 0, ticks = 0; field < 4 && fields >> ticks; ++field) activity.ticks += ticks;
  return activity;
}

Activity activity_below(pid_t ancestor) {
  constexpr std::size_t kMostProcesses = 200;
  Activity total;
  std::vector<pid_t> family{ancestor};
  for (std::size_t at = 0; at < std::min(family.size(), kMostProcesses); ++at) {
    const std::filesystem::path process = fmt::format("/proc/{}", family[at]);
    total.ticks += read_activity(process).ticks;
    std::error_code gone;
    for (std::filesystem::directory_iterator thread(process / "task", gone), end; !gone && thread != end;
         thread.increment(gone)) {
      total.runnable = total.runnable || read_activity(thread->path()).runnable;
      std::ifstream children(thread->path() / "children");
      for (pid_t child = 0; children >> child;) family.push_back(child);
    }
  }
  return total;
}

}  // namespace

TimeMeter::Clock::duration TimeMeter::used() {
  const Clock::time_point now = Clock::now();
  if (now - looked_ < kInterval) return used_;
  const Activity activity = activity_below(ancestor_);
  const Clock::duration cpu = std::chrono::milliseconds(activity.ticks * 1000 / ::sysconf(_SC_CLK_TCK));
  const Clock::duration worked = std::max(cpu - cpu_.value_or(cpu), Clock::duration::zero());
  // A long gap means that this process was held up, and the script may have been waiting for it.
  const Clock::duration gap = std::min<Clock::duration>(now - looked_, 5 * kInterval);
  used_ += activity.runnable ? worked : std::max(worked, gap);
  cpu_ = cpu;
  looked_ = now;
  return used_;
}

}  // namespace ttt::game
