#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "exhibition/http/message.hpp"

namespace ttt::exhibition {

/// Lets requests that take real work through one at a time, and behind the robot in the queue for the processor.
class WorkQueue {
 public:
  /// Gives 429 if too many are waiting. It lowers the priority of the calling thread for good.
  [[nodiscard]] Reply pass(const std::function<Reply()>& work);

 private:
  std::mutex mutex_;
  std::atomic<int> inside_{0};
};

}  // namespace ttt::exhibition
