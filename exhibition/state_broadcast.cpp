#include "exhibition/state_broadcast.hpp"

namespace ttt::exhibition {

void StateBroadcast::post(std::shared_ptr<const std::string> Snapshot::* topic, std::string text) {
  {
    const std::lock_guard lock(mutex_);
    if (news_.*topic && *(news_.*topic) == text) return;
    news_.*topic = std::make_shared<const std::string>(std::move(text));
  }
  changed_.notify_all();
}

void StateBroadcast::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

StateBroadcast::Snapshot StateBroadcast::latest() const {
  const std::lock_guard lock(mutex_);
  return news_;
}

std::optional<StateBroadcast::Snapshot> StateBroadcast::await(const Snapshot& known,
                                                              std::chrono::milliseconds patience) const {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [&] { return closed_ || news_ != known; });
  return closed_ ? std::nullopt : std::optional(news_);
}

}  // namespace ttt::exhibition
