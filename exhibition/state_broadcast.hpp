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
  struct Snapshot {
    std::shared_ptr<const std::string> state;
    std::shared_ptr<const std::string> motion;
    bool operator==(const Snapshot&) const = default;
  };

  void post_state(std::string text) { post(&Snapshot::state, std::move(text)); }
  void post_motion(std::string text) { post(&Snapshot::motion, std::move(text)); }
  /// Ends every wait, now and later.
  void close();

  [[nodiscard]] Snapshot latest() const;
  /// Waits for news other than `known`, and returns `known` if none comes in time. Returns nothing after close().
  [[nodiscard]] std::optional<Snapshot> await(const Snapshot& known, std::chrono::milliseconds patience) const;

 private:
  void post(std::shared_ptr<const std::string> Snapshot::* topic, std::string text);

  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  Snapshot news_;
  bool closed_ = false;
};

}  // namespace ttt::exhibition
