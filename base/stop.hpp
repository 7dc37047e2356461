#pragma once

#include <atomic>

namespace ttt {

/// A request to stop, raised from a signal handler or another thread and polled by whatever waits or loops.
class StopFlag {
 public:
  void raise() { raised_.store(true, std::memory_order_relaxed); }
  void clear() { raised_.store(false, std::memory_order_relaxed); }
  [[nodiscard]] bool raised() const { return raised_.load(std::memory_order_relaxed); }

 private:
  std::atomic<bool> raised_{false};
};

}  // namespace ttt
