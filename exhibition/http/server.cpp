#include "exhibition/http/server.hpp"

#include <fmt/core.h>
#include <httplib.h>
#include <poll.h>

#include "base/error.hpp"
#include "base/json_object.hpp"
#include "base/log.hpp"
#include "exhibition/http/connections.hpp"

namespace ttt::exhibition {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kMostHeadBytes = 32 * kKibibyte;
constexpr std::size_t kLongestPath = 512;
constexpr std::chrono::seconds kTimeToAsk{10};
constexpr std::chrono::seconds kTimeToListen{10};
constexpr std::chrono::seconds kTimeToHangUp{2};

/// One client's socket. The library's own stream would read headers without end, and wait anew for every byte.
class BoundedStream : public httplib::Stream {
 public:
  explicit BoundedStream(int socket) : socket_(socket) {}

  [[nodiscard]] bool is_readable() const override { return next_ < filled_ || await(POLLIN, read_deadline_); }
  [[nodiscard]] bool is_writable() const override { return await(POLLOUT, Clock::now() + kTimeToListen); }
  [[nodiscard]] socket_t socket() const override { return socket_; }
  void get_remote_ip_and_port(std::string& ip, int& port) const override { name(::getpeername, ip, port); }
  void get_local_ip_and_port(std::string& ip, int& port) const override { name(::getsockname, ip, port); }

  ssize_t read(char* bytes, std::size_t size) override {
    if (allowance_ == 0 || (next_ == filled_ && !refill())) return -1;
    const std::size_t count = std::min({size, filled_ - next_, allowance_});
    std::copy_n(buffer_.begin() + next_, count, bytes);
    next_ += count;
    allowance_ -= count;
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* bytes, std::size_t size) override {
    for (std::size_t sent = 0; sent < size;) {
      const ssize_t count = is_writable() ? ::send(socket_, bytes + sent, size - sent, MSG_NOSIGNAL | MSG_DONTWAIT) : 0;
      if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) return -1;
      sent += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
    return static_cast<ssize_t>(size);
  }

  /// With room for the framing of chunks.
  void expect_body() { allowance_ = 2 * kMostBodyBytes; }

  /// Closing a socket with a body still arriving would reset it, and the client would never see why it was refused.
  void hang_up() {
    ::shutdown(socket_, SHUT_WR);
    read_deadline_ = Clock::now() + kTimeToHangUp;
    while (refill()) {
    }
  }

 private:
  [[nodiscard]] bool await(short event, Clock::time_point deadline) const {
    for (pollfd watch{socket_, event, 0};;) {
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
      const int ready = left > 0 ? ::poll(&watch, 1, static_cast<int>(left)) : 0;
      if (ready >= 0 || errno != EINTR) return ready > 0;
    }
  }

  bool refill() {
    const ssize_t count = await(POLLIN, read_deadline_) ? ::recv(socket_, buffer_.data(), buffer_.size(), 0) : 0;
    next_ = 0;
    filled_ = static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    return count > 0;
  }

  void name(int (*ask)(int, sockaddr*, socklen_t*), std::string& ip, int& port) const {
    sockaddr_storage storage{};
    auto* const address = reinterpret_cast<sockaddr*>(&storage);
    socklen_t length = sizeof storage;
    std::array<char, NI_MAXHOST> host{};
    std::array<char, NI_MAXSERV> service{};
    if (ask(socket_, address, &length) == 0 && ::getnameinfo(address, length, host.data(), host.size(), service.data(),
                                                             service.size(), NI_NUMERICHOST | NI_NUMERICSERV) == 0) {
      ip = host.data();
      port = std::stoi(service.data());
    }
  }

  int socket_;
  Clock::time_point read_deadline_ = Clock::now() + kTimeToAsk;
  std::size_t allowance_ = kMostHeadBytes;
  std::array<char, 4 * kKibibyte> buffer_{};
  std::size_t next_ = 0;
  std::size_t filled_ = 0;
};

/// Connections starts the threads, since it must know each one's socket.
class AtOnce : public httplib::TaskQueue {
 public:
  void enqueue(std::function<void()> task) override { task(); }
  void shutdown() override {}
};

std::optional<std::string> header(const httplib::Request& request, const std::string& name) {
  std::optional<std::string> joined;
  for (auto [at, end] = request.headers.equal_range(name); at != end; ++at) {
    joined = joined ? *joined + "," + at->second : at->second;
  }
  return joined;
}

Request without_body(const httplib::Request& request) {
  return {.method = request.method == "HEAD" ? "GET" : request.method,
          .path = request.path,
          .query = {request.params.begin(), request.params.end()},
          .host = header(request, "Host"),
          .origin = header(request, "Origin"),
          .authorization = header(request, "Authorization"),
          .local_address = request.local_addr};
}

Reply too_large() {
  return failure(413, "too_large", fmt::format("A body may have {} KiB at most.", kMostBodyBytes / kKibibyte));
}

std::optional<Reply> screen_form(const httplib::Request& request) {
  if (request.path.size() > kLongestPath) return failure(414, "too_large", "The path is too long.");
  if (request.get_header_value<std::uint64_t>("Content-Length") > kMostBodyBytes) return too_large();
  if (request.has_header("Content-Encoding") || request.is_multipart_form_data()) {
    return failure(415, "bad_request", "A body must be plain JSON, neither compressed nor in parts.");
  }
  return std::nullopt;
}

}  // namespace

Reply failure(int status, std::string_view code, std::string_view message) {
  return {status, JsonObject().set("code", code).set("message", message).text()};
}

class HttpServer::Engine : private httplib::Server {
 public:
  explicit Engine(Address wanted) : address(std::move(wanted)) {
    new_task_queue = [] { return new AtOnce; };
    set_tcp_nodelay(true);
    // The library's default lets a second server share the port, and half the Stops with it.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_default_headers({{"Cache-Control", "no-store"},
                         {"Content-Security-Policy",
                          "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; "
                          "frame-ancestors 'none'"},
                         {"Cross-Origin-Resource-Policy", "same-origin"},
                         {"Referrer-Policy", "same-origin"},
                         {"X-Content-Type-Options", "nosniff"}});
    take_port();
  }

  ~Engine() override { close(); }

  void serve(Site& site) {
    site_ = &site;
    set_pre_routing_handler([this](const auto& request, auto& response) { return on_head(request, response); });
    Post(R"([\s\S]*)",
         [this](const auto& request, auto& response, const auto& body) { on_body(request, response, body); });
    listener_ = std::thread([this] { listen_after_bind(); });
    while (!is_running()) std::this_thread::yield();  // Until then, stop() would do nothing.
  }

  void close() {
    if (listener_.joinable()) {
      stop();
      listener_.join();
    } else if (const socket_t unused = svr_sock_.exchange(INVALID_SOCKET); unused != INVALID_SOCKET) {
      ::close(unused);
    }
    connections_.close_all();
  }

  Address address;

 private:
  void take_port() {
    const Address wanted = address;
    errno = 0;
    if (address.port == 0) address.port = bind_to_any_port(address.host);
    if (wanted.port == 0 ? address.port < 0 : !bind_to_port(address.host, address.port)) {
      const char* const reason = errno == EADDRINUSE ? "another program has that port"
                                 : errno == EACCES   ? "only root may take that port"
                                                     : "that is not an address of this machine";
      throw bad_input("cannot_listen", fmt::format("Cannot listen at {}: {}.", wanted.url(), reason),
                      "Give another HOST:PORT with --listen; port 0 takes a free one.");
    }
    ::listen(svr_sock_, SOMAXCONN);  // The library's backlog of 5 would make a sixth client wait for a second.
  }

  bool process_and_close_socket(socket_t socket) override {
    ::fcntl(socket, F_SETFD, FD_CLOEXEC);
    const int buffered = 64 * kKibibyte;  // Enough for a picture on a local network, and little for a stalled viewer.
    ::setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &buffered, sizeof buffered);
    connections_.add(Descriptor(socket), [this, socket] { converse(socket); });
    return true;
  }

  void converse(socket_t socket) {
    BoundedStream stream(socket);
    try {
      bool closed = false;
      process_request(stream, true, closed, [&](httplib::Request& request) {
        stream.expect_body();
        request.ranges.clear();
        request.headers.erase("Accept-Encoding");  // Compressing would take the processor from the robot.
      });
    } catch (const std::exception& error) {
      log::info(fmt::format("A request was dropped: {}", error.what()));
    }
    stream.hang_up();
  }

  HandlerResponse on_head(const httplib::Request& request, httplib::Response& response) {
    const Request head = without_body(request);
    std::optional<Reply> refusal = site_->screen(head);
    if (!refusal) refusal = screen_form(request);
    // The library would wait for the body of a POST that announces none, as `curl -X POST` sends it.
    const bool has_body = request.has_header("Content-Length") || request.has_header("Transfer-Encoding");
    if (!refusal && request.method == "POST" && has_body) return HandlerResponse::Unhandled;
    send(refusal ? *refusal : site_->answer(head), response);
    return HandlerResponse::Handled;
  }

  void on_body(const httplib::Request& request, httplib::Response& response, const httplib::ContentReader& read) {
    Request whole = without_body(request);
    const bool complete = read(
        [&](const char* bytes, std::size_t size) { return whole.body.append(bytes, size).size() <= kMostBodyBytes; });
    if (whole.body.size() > kMostBodyBytes) return send(too_large(), response);
    send(complete ? site_->answer(whole) : failure(400, "bad_request", "The body did not arrive whole."), response);
  }

  void send(const Reply& reply, httplib::Response& response) {
    if (reply.stream && !connections_.claim_stream()) {
      return send(failure(503, "too_many_viewers", "Too many are watching. Ask for /api/state instead."), response);
    }
    response.status = reply.status;
    if (reply.status == 401) response.set_header("WWW-Authenticate", "Bearer");
    if (!reply.stream) return response.set_content(reply.body, reply.type);
    response.set_chunked_content_provider(reply.type, [next = reply.stream](std::size_t, httplib::DataSink& sink) {
      const std::optional<std::string> piece = next();
      return piece && sink.write(piece->data(), piece->size());
    });
  }

  Site* site_ = nullptr;
  Connections connections_;
  std::thread listener_;
};

HttpServer::HttpServer(const Address& address) : engine_(std::make_unique<Engine>(address)) {}
HttpServer::~HttpServer() = default;
const Address& HttpServer::address() const { return engine_->address; }
void HttpServer::serve(Site& site) { engine_->serve(site); }
void HttpServer::close() { engine_->close(); }

}  // namespace ttt::exhibition
