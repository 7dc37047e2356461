#include "sim/brick_server.hpp"

#include <algorithm>
#include <utility>

namespace ttt::sim {
namespace {

using hal::Milliseconds;

constexpr Milliseconds kNapWithClient{2};
constexpr Milliseconds kNapAlone{10};
/// If a busy machine held this program up for longer, the rest is never made up. In a rush of simulated time the
/// client would seem silent, and a brick that watches its link would stop the motors.
constexpr Milliseconds kMostAtOnce{50};
/// A client that writes faster than the wire carries is made to wait, as by a real port.
constexpr double kMostBacklogMs = 1000;
constexpr int kWakingMs = 100;

}  // namespace

BrickServer::BrickServer(const WireSpec& spec, Brick& brick, Seed seed, hal::Clock& real,
                         std::function<void()> each_millisecond)
    : real_(real),
      each_millisecond_(std::move(each_millisecond)),
      byte_ms_(spec.byte_ms),
      terminal_(spec.kind),
      wire_(spec, brick, real, seed),
      served_until_(real.now()) {
  // A client that came at once would take an Uno's greeting of power-on for the end of the reset that it has caused.
  for (int ms = 0; ms < kWakingMs; ++ms) wire_.tick();
  static_cast<void>(wire_.read(Milliseconds(0)));
}

void BrickServer::catch_up() {
  const Milliseconds now = real_.now();
  for (auto due = std::min(now - std::exchange(served_until_, now), kMostAtOnce); due.count() > 0; --due) {
    each_millisecond_();
    wire_.tick();
    backlog_ms_ = std::max(backlog_ms_ - 1, 0.0);
  }
}

bool BrickServer::serve_a_moment() {
  real_.sleep(terminal_.has_client() ? kNapWithClient : kNapAlone);
  catch_up();
  // The bytes are read before the check for a new client. Whoever sent them has opened the port by now, and the brick
  // must learn of that before it gets them.
  const hal::Bytes sent = backlog_ms_ < kMostBacklogMs ? terminal_.read() : hal::Bytes();
  const bool arrived = terminal_.client_arrived();
  if (arrived) wire_.connect();
  wire_.write(sent);
  backlog_ms_ += byte_ms_ * static_cast<double>(sent.size());
  terminal_.write(wire_.read(Milliseconds(0)));
  return arrived;
}

}  // namespace ttt::sim
