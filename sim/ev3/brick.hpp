#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "sim/brick.hpp"
#include "sim/ev3/interpreter.hpp"
#include "sim/wire.hpp"

namespace ttt::sim::ev3 {

/// With the brick's own delays, a short command's round trip takes 78 ms, as was logged from a real one. The rate of
/// 50 kB a second is an estimate.
constexpr WireSpec kBluetooth{.byte_ms = 0.02, .outward_ms = 36, .return_ms = 36};
/// The same comes to 12 ms, where 6 to 18 were logged.
constexpr WireSpec kUsb{.kind = hal::Transport::Kind::kHidraw, .outward_ms = 4, .return_ms = 4};

/// An EV3 with the stock firmware, wired to the plant as docs/ev3.md says. It takes direct commands one at a time:
/// frames that arrive meanwhile wait.
class Ev3Brick : public Brick {
 public:
  Ev3Brick(Plant& plant, hal::Transport::Kind link);

  void tick() override;
  void receive(std::uint8_t byte) override;
  void port_opened() override;
  /// Where a real brick takes half a minute, this takes a moment.
  void restart() override;
  /// The touch sensor on port 4, or the brick's centre button if there is none.
  void press_run() override;

  /// Ports are numbered from 0. Part::kNone unplugs.
  void plug_sensor(std::size_t port, Part part) { peripherals_.sensors.at(port) = SensorPort(part); }
  void plug_motor(std::size_t port, Part part) { peripherals_.motors.at(port) = MotorPort(part); }

 private:
  void split_input();
  void queue(std::span<const std::uint8_t> frame);
  void begin_command(std::span<const std::uint8_t> frame);
  void reply(std::uint8_t type, std::span<const std::uint8_t> body);

  Plant& plant_;
  bool usb_;
  Peripherals peripherals_;
  Memory memory_;
  hal::Bytes input_;
  std::deque<hal::Bytes> waiting_;
  std::optional<Interpreter> running_;
  std::uint16_t counter_ = 0;
  bool wants_reply_ = false;
  bool deaf_ = false;
  int booting_ms_ = 0;
  int busy_ms_ = 0;
  int run_held_ms_ = 0;
};

[[nodiscard]] std::unique_ptr<Brick> make_bluetooth_brick(Plant& plant, Seed seed);
[[nodiscard]] std::unique_ptr<Brick> make_usb_brick(Plant& plant, Seed seed);

}  // namespace ttt::sim::ev3
