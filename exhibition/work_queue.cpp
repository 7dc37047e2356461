#include "exhibition/work_queue.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include "exhibition/error_codes.hpp"

namespace ttt::exhibition {

Reply WorkQueue::run(const std::function<Reply()>& work) {
  constexpr int kMostInside = 40;  // This is enough for a class of pupils.
  constexpr int kNiceness = 5;
  struct Counted {
    std::atomic<int>& count;
    ~Counted() { --count; }
  };
  const Counted counted{inside_};
  if (++inside_ > kMostInside) return failure(429, codes::kCrowded, "Many others are waiting. Try again in a moment.");
  ::setpriority(PRIO_PROCESS, static_cast<id_t>(::gettid()), kNiceness);
  const std::lock_guard lock(mutex_);
  return work();
}

}  // namespace ttt::exhibition
