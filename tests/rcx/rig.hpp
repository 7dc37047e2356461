#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <string>

#include "hal/rcx/installer.hpp"
#include "sim/rcx/brick.hpp"
#include "sim/world.hpp"

namespace ttt::test {

inline hal::Bytes from_hex(const std::string& text) {
  hal::Bytes bytes;
  std::istringstream stream(text);
  for (int byte = 0; stream >> std::hex >> byte;) bytes.push_back(static_cast<std::uint8_t>(byte));
  return bytes;
}

inline std::string to_hex(const hal::Bytes& bytes) { return fmt::format("{:02x}", fmt::join(bytes, " ")); }

/// Lies between the tower and the brick, and adds the troubles of infrared that a test asks for.
class InfraredPath : public sim::Brick {
 public:
  explicit InfraredPath(sim::Brick& brick) : brick_(brick) {}

  void tick() override {
    ++now_ms_;
    brick_.tick();
    const hal::Bytes reply = brick_.take_output();
    if (reply.empty()) return;
    reply_end_ms_ = now_ms_ + sim::rcx::kTurnaroundMs + hal::rcx::kByteMs * static_cast<double>(reply.size());
    send(std::span(reply).subspan(lost_header_bytes));
  }
  void receive(std::uint8_t byte) override {
    if (now_ms_ < reply_end_ms_) ++collisions;
    const double silence_ms = now_ms_ - std::exchange(last_sent_ms_, now_ms_);
    frame_bytes_ = silence_ms > 2 * hal::rcx::kByteMs ? 1 : frame_bytes_ + 1;
    if ((silence_ms > kTowerAwakeMs && loses_byte_on_waking) || frame_bytes_ > most_frame_bytes) return;
    brick_.receive(byte);
  }
  void port_opened() override {}
  void restart() override {}
  void press_run() override {}

  bool loses_byte_on_waking = false;
  std::size_t lost_header_bytes = 0;
  int most_frame_bytes = 1000;
  /// Counts the bytes that the tower sent while the brick was sending. Real infrared would spoil both.
  int collisions = 0;

 private:
  static constexpr double kTowerAwakeMs = 3000;

  sim::Brick& brick_;
  int frame_bytes_ = 0;
  double now_ms_ = 0;
  double last_sent_ms_ = 0;
  double reply_end_ms_ = 0;
};

/// Puts an emulated RCX on a plant, behind a tower, on the virtual clock.
struct RcxRig {
  explicit RcxRig(const sim::rcx::BrickSpec& spec = {}, const sim::WireSpec& tower = sim::rcx::kSerialTower,
                  const sim::PlantSpec& plant_spec = {}, Seed seed = 1)
      : world(plant_spec, seed), brick(plant, spec, seed), wire(tower, infrared, world, seed) {
    world.every_tick([this] { wire.tick(); });
  }

  [[nodiscard]] int now_ms() { return static_cast<int>(world.now().count()); }
  void wait(int time_ms) { world.sleep(hal::Milliseconds(time_ms)); }
  void command(const std::string& hex) { link.ask(from_hex(hex)); }
  [[nodiscard]] int variable(std::uint8_t index) { return link.get(hal::rcx::Variable{index}); }
  void download(std::uint8_t task, const hal::Bytes& code) { hal::rcx::download_task(link, task, code, stop); }

  StopFlag stop;
  sim::World world;
  sim::Plant& plant = world.plant();
  sim::rcx::Rcx brick;
  InfraredPath infrared{brick};
  sim::Wire wire;
  hal::rcx::Link link{wire, world};
};

}  // namespace ttt::test
