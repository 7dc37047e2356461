#pragma once

#include <functional>

#include "controller/turn.hpp"
#include "game/catalogue.hpp"
#include "hal/ev3/driver.hpp"
#include "tests/ev3/wired_brick.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {

using hal::Bytes;
using hal::kX;
using hal::kY;
using hal::LegEnd;
using hal::Milliseconds;
using hal::ev3::Op;
using hal::ev3::PortDevice;
using sim::ev3::BrickSpec;
using sim::ev3::kBluetooth;
using sim::ev3::kUsb;

/// The host's end of a wire, where a test can watch, delay or spoil what passes.
class InterceptedWire : public hal::Transport {
 public:
  explicit InterceptedWire(sim::Wire& wire) : wire_(wire) {}

  void open(const hal::LineSettings& settings) override {
    ++openings;
    wire_.open(settings);
  }
  [[nodiscard]] Kind kind() const override { return wire_.kind(); }
  void write(std::span<const std::uint8_t> bytes) override {
    Bytes copy(bytes.begin(), bytes.end());
    if (on_write) on_write(copy);
    wire_.write(copy);
  }
  [[nodiscard]] Bytes read(Milliseconds timeout) override {
    Bytes bytes = wire_.read(timeout);
    if (on_read && !bytes.empty()) on_read(bytes);
    return bytes;
  }

  std::function<void(Bytes&)> on_write;
  std::function<void(Bytes&)> on_read;
  int openings = 0;

 private:
  sim::Wire& wire_;
};

/// Returns a Bluetooth link with this round trip for a short command.
inline sim::WireSpec bluetooth(double round_trip_ms) {
  constexpr double kInTheBrickMs = 6;
  const double each_way_ms = (round_trip_ms - kInTheBrickMs) / 2;
  return {.byte_ms = kBluetooth.byte_ms,
          .outward_ms = each_way_ms,
          .return_ms = each_way_ms,
          .disconnect_ms = 2 * round_trip_ms};
}

inline hal::Leg travel(int x, int y, bool look = false) {
  hal::Leg leg;
  leg.deadline_ms = 10'000;
  leg.steps[leg.step_count++] = {
      hal::Step::Kind::kTravel, {static_cast<std::int8_t>(x), static_cast<std::int8_t>(y)}, look, 0};
  return leg;
}

/// The driver, joined to an emulated EV3 on its plant.
struct Robot : WiredBrick {
  explicit Robot(const sim::WireSpec& link = kBluetooth, const sim::PlantSpec& spec = {}, Seed seed = 1,
                 const BrickSpec& brick_spec = {})
      : WiredBrick(link, spec, seed, brick_spec) {}

  void at(int time_ms, const std::function<void()>& action) {
    world.every_tick([this, time_ms, action] {
      if (now_ms() == time_ms) action();
    });
  }

  controller::TurnResult press_run(std::string_view board) {
    plant.pieces().lay_out(game::Board::parse(board));
    plant.pieces().supply();
    const controller::Config config;
    return controller::play_turn({driver, world}, {config, *game::make_strategy("flat")});
  }

  /// Plays a turn on a board where only the far corner wins, and judges it on the table. Returns its seconds.
  double win(double within_mm = 8) {
    const controller::TurnResult result = press_run("OXXXO....");
    EXPECT_EQ(result.code.name(), "") << result.message;
    EXPECT_EQ(plant.pieces().board().text(), "OXXXO...O");
    EXPECT_LE(plant.pieces().error_mm({9}).value_or(99), within_mm);
    EXPECT_TRUE(plant.motors_stopped());
    return hal::seconds(result.time());
  }

  Error connection_error() {
    return error_from([this] { return driver.connect(); });
  }

  StopFlag stop;
  InterceptedWire host_end{wire};
  hal::ev3::Driver driver{host_end, world, stop};
};

}  // namespace ttt::test
