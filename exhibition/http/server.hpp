#pragma once

#include <thread>

#include "base/descriptor.hpp"
#include "base/stop.hpp"
#include "exhibition/http/address.hpp"
#include "exhibition/http/connections.hpp"
#include "exhibition/http/message.hpp"

namespace ttt::exhibition {

/// Serves a site with a thread for each connection, and one request on each.
class HttpServer {
 public:
  /// Takes the port at once. Throws `cannot_listen`.
  explicit HttpServer(Address address);
  ~HttpServer() { close(); }

  /// The address has the port that was taken, even if port 0 was asked for.
  [[nodiscard]] const Address& address() const { return address_; }
  /// `site` must outlive the server, or the call of close().
  void serve(Site& site);
  /// Gives up the port, closes every connection and waits for its thread.
  void close();

 private:
  void accept_clients(Site& site);

  Address address_;
  Descriptor listening_;
  StopFlag closing_;
  Connections connections_;
  std::thread listener_;
};

}  // namespace ttt::exhibition
