#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <optional>

#include "base/stop.hpp"
#include "exhibition/http/message.hpp"

namespace ttt::exhibition {

/// Lowers the priority of the calling thread, and of those that it starts, for good.
void yield_to_the_robot();

/// Runs costly requests in the order of their arrival, a few at a time, at a lower priority than the robot's thread.
class WorkQueue {
 public:
  explicit WorkQueue(std::size_t at_once = 1) : at_once_(at_once) {}

  /// Waits for its turn and runs `work`, or replies 429 if too many are waiting. A request whose client has gone leaves
  /// the queue, and if its work has begun, the flag that `work` was given is raised.
  [[nodiscard]] Reply run(const Request& request, const std::function<Reply(const StopFlag&)>& work);
  [[nodiscard]] Reply run(const std::function<Reply()>& work);

  /// Returns the place of the request whose query has this `ticket`: 1 if it is next, 0 if its work has begun, and
  /// nothing if it is not in the queue.
  [[nodiscard]] std::optional<std::size_t> place(const std::string& ticket);

 private:
  using Tickets = std::list<std::string>;

  [[nodiscard]] std::size_t place_of(Tickets::const_iterator entry) const;

  std::size_t at_once_;
  std::mutex mutex_;
  std::condition_variable moved_up_;
  /// The first `at_once_` of these are being worked on.
  Tickets tickets_;
};

}  // namespace ttt::exhibition
