#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "sim/brick.hpp"
#include "sim/ev3/interpreter.hpp"
#include "sim/wire.hpp"

namespace ttt::sim::ev3 {

/// With the brick's own delays, a short command's round trip takes 78 ms, as was logged from a real one. The rate of
/// 50 kB a second is an estimate, and so is the time to disconnect, which takes at least one round trip.
constexpr WireSpec kBluetooth{.byte_ms = 0.02, .outward_ms = 36, .return_ms = 36, .disconnect_ms = 150};
/// USB carries a report each millisecond. With the brick's own delays a round trip takes 6 to 18 ms, as was logged.
constexpr WireSpec kUsb{.kind = hal::Transport::Kind::kHidraw, .outward_ms = 1, .return_ms = 1};

/// An EV3 with the stock firmware, wired to the plant as docs/ev3.md says. It takes direct commands one at a time.
/// Frames that arrive meanwhile over Bluetooth wait in order; over USB only the latest one is kept.
class Ev3Brick : public Brick {
 public:
  Ev3Brick(Plant& plant, hal::Transport::Kind link, Seed seed, const BrickSpec& spec = {});

  void tick() override;
  void receive(std::uint8_t byte) override { receive_all({&byte, 1}); }
  void receive_all(std::span<const std::uint8_t> bytes) override;
  void port_opened() override;
  void restart() override;
  /// Presses the touch sensor on port 4, or the brick's centre button if there is none.
  void press_run() override;

  /// Ports are numbered from 0. PortDevice::kNone leaves the port empty.
  void plug_sensor(std::size_t port, PortDevice device) { peripherals_.sensors.at(port) = SensorPort(device); }
  void plug_motor(std::size_t port, PortDevice device) { peripherals_.motors.at(port) = MotorPort(device); }

 private:
  void tick_ports();
  void drive_motors();
  void split_stream();
  void split_reports();
  void queue(std::span<const std::uint8_t> frame);
  void begin_command(std::span<const std::uint8_t> frame);
  void reply(std::uint8_t type, std::span<const std::uint8_t> body);

  Plant& plant_;
  bool usb_;
  BrickSpec spec_;
  Random random_;
  std::array<double, hal::kAxisCount> shaft_degrees_;
  Peripherals peripherals_;
  Memory memory_;
  hal::Bytes input_;
  std::deque<hal::Bytes> waiting_;
  std::optional<Interpreter> running_;
  std::uint16_t counter_ = 0;
  bool wants_reply_ = false;
  bool ignores_commands_ = false;
  int booting_ms_ = 0;
  int launch_left_ms_ = 0;
  int pickup_left_ms_ = 0;
  int run_held_ms_ = 0;
};

[[nodiscard]] std::unique_ptr<Brick> make_bluetooth_brick(Plant& plant, Seed seed);
[[nodiscard]] std::unique_ptr<Brick> make_usb_brick(Plant& plant, Seed seed);

}  // namespace ttt::sim::ev3
