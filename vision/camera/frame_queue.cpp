#include "vision/camera/frame_queue.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace ttt::vision {

/// The thread shares this, because one that is stuck in a library has to be left behind.
struct FrameQueue::Shared {
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Frame> frames;
  std::atomic<bool> closing = false;
  bool ended = false;

  void fill_from(const Source& source) {
    // The queue is as long as a webcam's, for which camera.stale_frames is made.
    constexpr std::size_t kMostFrames = 4;
    // A source that is faster than any camera, such as a file that is poured into a pipe, is slowed to this pace.
    constexpr std::chrono::milliseconds kShortestPeriod{8};
    while (!closing) {
      const auto next_due = std::chrono::steady_clock::now() + kShortestPeriod;
      Frame frame = source(closing);
      if (!frame) return;
      {
        const std::lock_guard lock(mutex);
        if (frames.size() == kMostFrames) frames.pop_front();
        frames.push_back(std::move(frame));
      }
      changed.notify_all();
      std::this_thread::sleep_until(next_due);
    }
  }
};

FrameQueue::FrameQueue(Source source, std::chrono::milliseconds patience)
    : shared_(std::make_shared<Shared>()), patience_(patience) {
  thread_ = std::thread([shared = shared_, source = std::move(source)]() mutable {
    shared->fill_from(source);
    source = nullptr;
    const std::lock_guard lock(shared->mutex);
    shared->ended = true;
    shared->changed.notify_all();
  });
}

FrameQueue::~FrameQueue() {
  constexpr std::chrono::seconds kLongestClosing{2};
  shared_->closing = true;
  std::unique_lock lock(shared_->mutex);
  const bool ended = shared_->changed.wait_for(lock, kLongestClosing, [&] { return shared_->ended; });
  lock.unlock();
  ended ? thread_.join() : thread_.detach();
}

std::optional<hal::Image> FrameQueue::next_frame() {
  const auto deadline = std::chrono::steady_clock::now() + patience_;
  while (std::chrono::steady_clock::now() < deadline) {
    std::unique_lock lock(shared_->mutex);
    shared_->changed.wait_until(lock, deadline, [&] { return shared_->ended || !shared_->frames.empty(); });
    if (shared_->frames.empty()) break;
    const Frame frame = std::move(shared_->frames.front());
    shared_->frames.pop_front();
    lock.unlock();
    if (std::optional<hal::Image> image = frame()) return image;
  }
  return std::nullopt;
}

}  // namespace ttt::vision
