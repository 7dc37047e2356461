#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "base/error.hpp"

namespace ttt::exhibition {

/// Runs the config's `exhibition.health_command` for each change of health, one run at a time and on a thread of its
/// own. The cause goes into its environment, so no message can become part of a command.
class HealthCommand {
 public:
  /// An empty command is never run. A run that takes longer than `time_limit` is killed with all that it started.
  explicit HealthCommand(std::string command, std::chrono::milliseconds time_limit = std::chrono::seconds(30));

  /// Queues a run, and never waits. If changes come faster than the command ends, the oldest are dropped.
  void tell(const std::optional<Error>& trouble);

 private:
  void work(const std::stop_token& closing);
  void run(const std::optional<Error>& trouble, const std::stop_token& closing) const;

  std::string command_;
  std::chrono::milliseconds time_limit_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::optional<Error>> waiting_;
  std::jthread thread_;
};

}  // namespace ttt::exhibition
