#include "exhibition/http/connections.hpp"

#include <sys/socket.h>

#include <algorithm>

#include "base/log.hpp"

namespace ttt::exhibition {

std::size_t Connections::count(Use use) const {
  return static_cast<std::size_t>(std::ranges::count(all_, use, &Connection::use));
}

void Connections::end(Connection& connection) {
  if (connection.use == Use::kDone) return;
  ::shutdown(connection.socket.get(), SHUT_RDWR);
  connection.use = Use::kEnding;
}

void Connections::add(Descriptor socket, std::function<void()> serve) {
  const std::lock_guard lock(mutex_);
  all_.remove_if([](const Connection& old) { return old.use == Use::kDone; });
  if (count(Use::kRequest) >= kMostRequests) end(*std::ranges::find(all_, Use::kRequest, &Connection::use));

  Connection& connection = all_.emplace_back(Connection{std::move(socket)});
  try {
    connection.thread = std::jthread([this, &connection, serve = std::move(serve)] {
      serve();
      const std::lock_guard done(mutex_);
      connection.socket.close();
      connection.use = Use::kDone;
    });
  } catch (const std::system_error& error) {
    log::warn(std::string("A connection was dropped, since no thread could be started for it: ") + error.what());
    all_.pop_back();
  }
}

bool Connections::claim_stream() {
  const std::lock_guard lock(mutex_);
  const auto own = std::ranges::find(all_, std::this_thread::get_id(),
                                     [](const Connection& connection) { return connection.thread.get_id(); });
  if (own == all_.end() || own->use != Use::kRequest || count(Use::kStream) >= kMostStreams) return false;
  own->use = Use::kStream;
  return true;
}

void Connections::close_all() {
  std::list<Connection> ending;
  const std::lock_guard lock(mutex_);
  std::ranges::for_each(all_, end);
  ending.swap(all_);  // Their threads are joined once the lock is released.
}

}  // namespace ttt::exhibition
