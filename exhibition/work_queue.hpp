#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "exhibition/http/message.hpp"

namespace ttt::exhibition {

/// Runs costly requests one at a time, at a lower priority than the robot's thread.
class WorkQueue {
 public:
  /// Waits for its turn and runs `work`, or replies 429 if too many are waiting. It lowers the priority of the calling
  /// thread for good.
  [[nodiscard]] Reply run(const std::function<Reply()>& work);

 private:
  std::mutex mutex_;
  std::atomic<int> inside_{0};
};

}  // namespace ttt::exhibition
