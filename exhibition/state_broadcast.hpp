#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace ttt::exhibition {

/// Holds the latest state and motion for any number of readers. Nothing is queued: a slow reader skips to the latest,
/// so it can neither hold up the writer nor use up memory.
class StateBroadcast {
 public:
  /// The state and the motion are each one line of JSON, or null before the first. A new text has a new address.
  struct News {
    std::shared_ptr<const std::string> state;
    std::shared_ptr<const std::string> motion;
    bool operator==(const News&) const = default;
  };

  void post_state(std::string text) { post(&News::state, std::move(text)); }
  void post_motion(std::string text) { post(&News::motion, std::move(text)); }
  /// Ends every wait, now and later.
  void close();

  [[nodiscard]] News latest() const;
  /// Waits for news other than `known`, and returns `known` if none comes in time. Returns nothing after close().
  [[nodiscard]] std::optional<News> await(const News& known, std::chrono::milliseconds patience) const;

 private:
  void post(std::shared_ptr<const std::string> News::* topic, std::string text);

  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  News news_;
  bool closed_ = false;
};

}  // namespace ttt::exhibition
