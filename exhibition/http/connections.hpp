#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <thread>

#include "base/descriptor.hpp"

namespace ttt::exhibition {

/// Event streams have a limit of their own, so that no number of viewers can keep a request out.
constexpr std::size_t kMostStreams = 128;
/// A request beyond this limit closes the oldest one, so that no number of stalled clients can keep a request out.
constexpr std::size_t kMostRequests = 128;

/// The open sockets of a server, each with its thread, within the limits kMostRequests and kMostStreams.
class Connections {
 public:
  ~Connections() { close_all(); }

  /// Runs `serve` on a new thread, and then closes the socket.
  void add(Descriptor socket, std::function<void()> serve);
  /// Gives the calling thread's connection one of the places for streams. Returns false if none is free.
  [[nodiscard]] bool claim_stream();
  /// Ends every connection and waits for its thread.
  void close_all();

 private:
  enum class Use { kRequest, kStream, kEnding, kDone };
  struct Connection {
    Descriptor socket;
    Use use = Use::kRequest;
    std::jthread thread;
  };

  [[nodiscard]] std::size_t count(Use use) const;
  static void end(Connection& connection);

  std::mutex mutex_;
  /// The connections are kept with the oldest first.
  std::list<Connection> all_;
};

}  // namespace ttt::exhibition
