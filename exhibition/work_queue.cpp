#include "exhibition/work_queue.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <future>

#include "base/error_codes.hpp"
#include "exhibition/error_codes.hpp"

namespace ttt::exhibition {

void yield_to_the_robot() {
  constexpr int kNiceness = 5;
  const auto thread = static_cast<id_t>(::gettid());
  ::setpriority(PRIO_PROCESS, thread, std::max(kNiceness, ::getpriority(PRIO_PROCESS, thread)));
}

Reply WorkQueue::run(const Request& request, const std::function<Reply(const StopFlag&)>& work) {
  constexpr std::size_t kMostInside = 40;  // This is enough for a class of pupils.
  constexpr std::chrono::milliseconds kLookEvery{50};
  std::unique_lock lock(mutex_);
  if (tickets_.size() >= kMostInside) {
    return failure(429, codes::kCrowded, "Many others are waiting. Try again in a moment.");
  }
  const auto entry =
      tickets_.insert(tickets_.end(), request.query.contains("ticket") ? request.query.at("ticket") : "");
  bool abandoned = false;
  while (!(abandoned = request.abandoned()) && place_of(entry) > 0) moved_up_.wait_for(lock, kLookEvery);
  lock.unlock();

  struct Leaving {
    WorkQueue& queue;
    Tickets::const_iterator entry;
    ~Leaving() {
      const std::lock_guard held(queue.mutex_);
      queue.tickets_.erase(entry);
      queue.moved_up_.notify_all();
    }
  };
  const Leaving leaving{*this, entry};
  if (abandoned) return failure(409, codes::kStopped, "Nobody is waiting for this reply.");
  StopFlag stop;
  std::future<Reply> reply = std::async(std::launch::async, [&] {
    yield_to_the_robot();
    return work(stop);
  });
  while (reply.wait_for(kLookEvery) == std::future_status::timeout) {
    if (request.abandoned()) stop.raise();
  }
  return reply.get();
}

Reply WorkQueue::run(const std::function<Reply()>& work) {
  return run({}, [&](const StopFlag& /*stop*/) { return work(); });
}

std::optional<std::size_t> WorkQueue::place(const std::string& ticket) {
  const std::lock_guard lock(mutex_);
  const auto entry = std::ranges::find(tickets_, ticket);
  return ticket.empty() || entry == tickets_.end() ? std::nullopt : std::optional(place_of(entry));
}

std::size_t WorkQueue::place_of(Tickets::const_iterator entry) const {
  const auto position = static_cast<std::size_t>(std::distance(tickets_.begin(), entry)) + 1;
  return position - std::min(position, at_once_);
}

}  // namespace ttt::exhibition
