#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <thread>

#include "vision/camera/media.hpp"

namespace ttt::vision {

/// Takes frames from a source that sends them unasked, and keeps only the newest few. Without it a pipe would hold
/// pictures from long before the turn, and a silent source would hold up the robot for ever.
class FrameQueue : public Video {
 public:
  /// Calling a frame decodes it, so that the many frames that nobody looks at cost little.
  using Frame = std::function<std::optional<hal::Image>()>;
  /// Waits for the next frame. It returns an empty function at the end, and should do so soon after `closing` is set.
  using Source = std::function<Frame(const std::atomic<bool>& closing)>;

  FrameQueue(Source source, std::chrono::milliseconds patience);
  FrameQueue(const FrameQueue&) = delete;
  FrameQueue& operator=(const FrameQueue&) = delete;
  ~FrameQueue() override;

  /// Steps over damaged frames. Returns nothing at the end, or if no good frame comes within the patience.
  [[nodiscard]] std::optional<hal::Image> next_frame() override;

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
  std::chrono::milliseconds patience_;
  std::thread thread_;
};

}  // namespace ttt::vision
