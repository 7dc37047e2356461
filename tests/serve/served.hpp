#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "base/descriptor.hpp"
#include "base/json_object.hpp"
#include "tests/serve/client.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::exhibition {

using test::JsonLine;
using test::parse_fields;

struct Answer {
  int status = 0;
  std::string body;

  [[nodiscard]] std::string operator[](const std::string& key) const { return parse_fields(body)[key]; }
};

inline bool at_rest(const Answer& state) { return state["busy"] == "false"; }

/// `ttt serve` on a free loopback port, and a plain client for it.
class Served {
 public:
  Served(const test::Scratch& home, std::vector<std::string> flags, const std::string& keys = "")
      : process(command(std::move(flags)), keys, {"XDG_STATE_HOME=" + home.path()}),
        greeting(parse_fields(process.first_line())),
        port(std::stoi(greeting["url"].substr(greeting["url"].rfind(':') + 1))) {}

  [[nodiscard]] Descriptor open(const std::string& bytes) const { return test::connect_and_send(port, bytes); }

  [[nodiscard]] Answer raw(const std::string& bytes) const {
    const std::string text = test::receive_bytes(open(bytes));
    if (text.empty()) return {};
    return {std::stoi(text.substr(text.find(' '))), text.substr(text.find("\r\n\r\n") + 4)};
  }

  [[nodiscard]] static std::string head(const std::string& line, const std::string& headers = "") {
    return line + " HTTP/1.1\r\nHost: localhost\r\n" + headers + "\r\n";
  }

  /// With no body there is no Content-Length, as with `curl -X POST`.
  Answer ask(const std::string& line, const std::string& body = "", std::string headers = "") const {
    if (!body.empty()) headers += "Content-Length: " + std::to_string(body.size()) + "\r\n";
    return raw(head(line, headers) + body);
  }

  /// Opens the event stream, which begins with the present state.
  [[nodiscard]] Descriptor watch() const {
    Descriptor events = open(head("GET /api/events"));
    EXPECT_CONTAINS(test::receive_bytes(events, "\r\n\r\n"), "HTTP/1.1 200 ");
    return events;
  }

  Answer await(const std::function<bool(const Answer&)>& wanted) const { return await(watch(), wanted); }

  static Answer await(const Descriptor& events, const std::function<bool(const Answer&)>& wanted) {
    constexpr std::string_view kState = "event: state\ndata: ";
    constexpr int kMostHeartbeats = 30;
    for (int heartbeats = 0; heartbeats < kMostHeartbeats;) {
      const std::string event = test::receive_bytes(events, "\n\n");
      if (event.empty() || test::contains(event, "event: alive")) ++heartbeats;
      const std::size_t start = event.find(kState);  // A chunk's length may come before it.
      if (start == std::string::npos) continue;
      if (Answer state{200, event.substr(start + kState.size())}; wanted(state)) return state;
    }
    throw std::runtime_error("the state never came");
  }

  Answer run() const {
    EXPECT_EQ(ask("POST /api/run").status, 202);
    return await(at_rest);
  }

  void place_first_free() const {
    ask("POST /api/place", JsonObject().set("cell", ask("GET /api/state")["table"].find('.') + 1).text());
  }

  test::Process process;
  JsonLine greeting;
  int port;

 private:
  static std::vector<std::string> command(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"serve", "--json", "--listen", "127.0.0.1:0", "--seed", "3"});
    return test::ttt_command(flags);
  }
};

}  // namespace ttt::exhibition
