#include <gtest/gtest.h>

#include "exhibition/http/server.hpp"
#include "tests/serve/client.hpp"
#include "tests/support/errors.hpp"

namespace ttt::exhibition {
namespace {

/// Says back what it was asked. It turns away the path /closed, and /stream counts to three.
class Echo : public Site {
 public:
  [[nodiscard]] std::optional<Reply> check_access(const Request& request) const override {
    return request.path == "/closed" ? std::optional(failure(401, ErrorCode("token_needed"), "Closed.")) : std::nullopt;
  }
  [[nodiscard]] Reply answer(const Request& request) override {
    if (request.path == "/stream") {
      return {.stream = [count = 0]() mutable {
        return count < 3 ? std::optional(std::to_string(++count)) : std::nullopt;
      }};
    }
    std::string text = request.method + " " + request.path;
    for (const auto& [key, value] : request.query) text.append(" ").append(key).append(":").append(value);
    return {.body = text + " host:" + request.host.value_or("none") + " body:" + request.body};
  }
};

class Http : public testing::Test {
 protected:
  Http() { server.serve(site); }

  [[nodiscard]] Descriptor open(const std::string& bytes) const {
    return test::connect_and_send(server.address().port, bytes);
  }
  [[nodiscard]] std::string ask(const std::string& bytes) const { return test::receive_bytes(open(bytes)); }
  [[nodiscard]] int status(const std::string& bytes) const { return std::stoi(ask(bytes).substr(9)); }
  [[nodiscard]] static std::string body(const std::string& reply) { return reply.substr(reply.find("\r\n\r\n") + 4); }

  Echo site;
  HttpServer server{{"127.0.0.1", 0}};
};

TEST_F(Http, DecodesThePathAndTheQueryAndJoinsRepeatedHeaders) {
  EXPECT_EQ(
      body(ask("GET /a%20b+c?id=day%2f1.jsonl%3A7&odd=%zz%4&two=a+b%2B&flag HTTP/1.1\r\nhost: a\r\nHost: b\r\n\r\n")),
      "GET /a b+c flag: id:day/1.jsonl:7 odd:%zz%4 two:a b+ host:a,b body:");
}

TEST_F(Http, EveryReplyCarriesTheGuardingHeaders) {
  for (const std::string line : {"GET / HTTP/1.1", "GET /closed HTTP/1.1", "GET /stream HTTP/1.1", "nonsense"}) {
    const std::string reply = ask(line + "\r\n\r\n");
    for (const std::string header : {"Cache-Control: no-store", "Content-Security-Policy: default-src 'self';",
                                     "Cross-Origin-Resource-Policy: same-origin", "Referrer-Policy: same-origin",
                                     "X-Content-Type-Options: nosniff"}) {
      EXPECT_CONTAINS(reply, "\r\n" + header);
    }
  }
  EXPECT_CONTAINS(ask("GET /closed HTTP/1.1\r\n\r\n"), "\r\nWWW-Authenticate: Bearer\r\n");
}

TEST_F(Http, HeadGivesTheLengthAndNoBodyAndAStreamComesInChunks) {
  const std::string reply = ask("HEAD / HTTP/1.1\r\n\r\n");
  EXPECT_CONTAINS(reply, "Content-Length: 21\r\n");
  EXPECT_EQ(body(reply), "");
  EXPECT_EQ(body(ask("HEAD /stream HTTP/1.1\r\n\r\n")), "");
  const std::string stream = ask("GET /stream HTTP/1.1\r\n\r\n");
  EXPECT_CONTAINS(stream, "\r\nTransfer-Encoding: chunked\r\n");
  EXPECT_EQ(body(stream), "1\r\n1\r\n1\r\n2\r\n1\r\n3\r\n0\r\n\r\n");
  EXPECT_EQ(body(ask("GET /stream HTTP/1.0\r\n\r\n")), "123");
}

TEST_F(Http, TakesABodyInChunksInPiecesOrAfterAnInvitation) {
  const std::string chunked =
      "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{\"\r\n5\r\na\":1}\r\n0\r\n\r\n";
  EXPECT_EQ(body(ask(chunked)), "POST / host:none body:{\"a\":1}");

  const Descriptor slow = open("");
  for (const char letter : chunked) test::send_bytes(slow, {letter});
  EXPECT_EQ(body(test::receive_bytes(slow)), "POST / host:none body:{\"a\":1}");

  const Descriptor polite = open("POST / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n");
  EXPECT_EQ(test::receive_bytes(polite, "\r\n\r\n"), "HTTP/1.1 100 Continue\r\n\r\n");
  test::send_bytes(polite, "{}");
  EXPECT_EQ(body(test::receive_bytes(polite)), "POST / host:none body:{}");
}

TEST_F(Http, HoldsEachLimitToTheByte) {
  const auto with_path = [](std::size_t size) { return "GET /" + std::string(size - 1, 'a') + " HTTP/1.1\r\n\r\n"; };
  EXPECT_EQ(status(with_path(512)), 200);
  EXPECT_EQ(status(with_path(513)), 414);

  const auto with_head = [](std::size_t size) {
    return "GET / HTTP/1.1\r\nA: " + std::string(size - 23, 'a') + "\r\n\r\n";
  };
  EXPECT_EQ(status(with_head(32'768)), 200);
  EXPECT_EQ(status(with_head(32'769)), 400);

  const auto with_body = [](std::size_t size) {
    return "POST / HTTP/1.1\r\nContent-Length: " + std::to_string(size) + "\r\n\r\n" + std::string(size, ' ');
  };
  EXPECT_EQ(status(with_body(131'072)), 200);
  EXPECT_EQ(status(with_body(131'073)), 413);

  const std::string half = "10000\r\n" + std::string(65'536, ' ') + "\r\n";
  const std::string chunked = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n" + half + half;
  EXPECT_EQ(status(chunked + "0\r\n\r\n"), 200);
  EXPECT_EQ(status(chunked + "1\r\n \r\n0\r\n\r\n"), 413);
}

TEST_F(Http, JudgesARequestBeforeItsBodyComes) {
  EXPECT_EQ(status("POST /closed HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n"), 401);
  EXPECT_EQ(status("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n"), 413);
  EXPECT_EQ(status("POST / HTTP/1.1\r\nContent-Type: Multipart/Form-Data; boundary=a\r\nContent-Length: 9\r\n\r\n"),
            415);
}

TEST_F(Http, NeverHandsOnARequestThatIsMalformedOrCutShort) {
  const std::string malformed = ask("GET /\r\n\r\n");
  EXPECT_CONTAINS(malformed, "HTTP/1.1 400 ");
  EXPECT_EQ(body(malformed), "");

  const Descriptor cut = open("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{}");
  ::shutdown(cut.get(), SHUT_WR);
  EXPECT_CONTAINS(test::receive_bytes(cut), "The body did not arrive whole.");
}

TEST_F(Http, OneConnectionTooManyClosesTheOldestAndAStalledOneIsEnded) {
  std::vector<Descriptor> stalled(kMostRequests);
  for (Descriptor& socket : stalled) socket = open("GET / HT");
  EXPECT_EQ(status("GET / HTTP/1.1\r\n\r\n"), 200);
  EXPECT_EQ(test::receive_bytes(stalled.front()), "");
  EXPECT_CONTAINS(test::receive_bytes(stalled.back()), "HTTP/1.1 400 ");
}

}  // namespace
}  // namespace ttt::exhibition
