#pragma once

#include <fmt/format.h>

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

/// Puts an emulated RCX on a plant, behind a tower, on the virtual clock.
struct RcxRig {
  explicit RcxRig(const sim::rcx::BrickSpec& spec = {}, const sim::WireSpec& tower = sim::rcx::kSerialTower,
                  const sim::PlantSpec& plant_spec = {}, Seed seed = 1)
      : world(plant_spec, seed), brick(plant, spec, seed), wire(tower, brick, world, seed) {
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
  sim::Wire wire;
  hal::rcx::Link link{wire, world};
};

}  // namespace ttt::test
