#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "game/script/child.hpp"
#include "sim/brick.hpp"
#include "sim/plant.hpp"
#include "sim/wire.hpp"

namespace ttt::sim::spike {

constexpr WireSpec kUsb{.byte_ms = 0.01, .outward_ms = 1, .return_ms = 1};

/// The figures of an emulated hub. All are estimates, and tests vary them.
struct HubSpec {
  /// This program follows the protocol of hub_firmware.py. If it is empty, python3 runs that file.
  std::vector<std::string> interpreter;
  /// The share of its stall torque that a motor loses in its gearbox.
  double friction = 0.1;
  /// Each sleep lasts this much longer, which stands for the time that the program's own statements take.
  int oversleep_ms = 1;
  /// The time from the end of a typed line to its first statement.
  int compile_ms = 3;
  /// A real hub takes several seconds to start.
  int boot_ms = 400;
  /// The hub's clock shows this at first. It counts in 30 bits, and wraps round.
  int first_clock_ms = 0;
};

/// A SPIKE Prime hub with LEGO's firmware. A Python process runs whatever is typed at its prompt, in step with the
/// plant's clock.
class Hub : public Brick {
 public:
  /// Throws `emulator_failed` if the interpreter does not start.
  Hub(Plant& plant, HubSpec spec);

  void tick() override;
  void receive(std::uint8_t byte) override;
  void port_opened() override {}
  void restart() override;
  void press_run() override;

  /// Puts the device with this LEGO id, or none for 0, on one of the ports A to D, which are 0 to 3.
  void plug(std::size_t port, int id) { ids_.at(port) = id; }

 private:
  void start_interpreter();
  /// Runs the Python until it next waits.
  void resume(std::string_view typed);
  void take_request();
  void drive_motors();

  Plant& plant_;
  HubSpec spec_;
  std::optional<game::Child> python_;
  std::array<int, 4> ids_{48, 49, 48, 61};
  std::array<Drive, hal::kMotorCount> drives_;
  std::array<int, hal::kAxisCount> zero_counts_{};
  std::string typed_;
  /// LEGO's menu program runs after power-on, and ignores everything but an interrupt.
  bool in_menu_ = true;
  bool interrupted_ = false;
  /// This is empty while the prompt waits for input.
  std::optional<int> sleep_left_ms_;
  std::int64_t now_ms_ = 0;
  int booting_ms_ = 0;
  int compiling_ms_ = 0;
  int button_left_ms_ = 0;
  int reflection_ = 0;
};

[[nodiscard]] std::unique_ptr<Brick> make_hub(Plant& plant, Seed seed);

}  // namespace ttt::sim::spike
