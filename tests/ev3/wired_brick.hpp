#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <sstream>
#include <string>

#include "hal/ev3/frames.hpp"
#include "sim/ev3/brick.hpp"
#include "sim/world.hpp"

namespace ttt::test {

/// Parses text such as "06 00 2A".
inline hal::Bytes from_hex(const std::string& text) {
  hal::Bytes bytes;
  std::istringstream words(text);
  for (unsigned byte = 0; words >> std::hex >> byte;) bytes.push_back(static_cast<std::uint8_t>(byte));
  return bytes;
}

inline std::string to_hex(const hal::Bytes& bytes) { return fmt::format("{:02X}", fmt::join(bytes, " ")); }

/// An emulated EV3 on its plant, at the far end of a wire.
struct WiredBrick {
  explicit WiredBrick(const sim::WireSpec& link = {}, const sim::PlantSpec& spec = {}, Seed seed = 1,
                      const sim::ev3::BrickSpec& brick_spec = {})
      : world(spec, seed),
        plant(world.plant()),
        brick(plant, link.kind, seed, brick_spec),
        wire(link, brick, world, seed) {
    world.every_tick([this] { wire.tick(); });
  }

  [[nodiscard]] int now_ms() { return static_cast<int>(world.now().count()); }
  void wait(int time_ms) { world.sleep(hal::Milliseconds(time_ms)); }

  sim::World world;
  sim::Plant& plant;
  sim::ev3::Ev3Brick brick;
  sim::Wire wire;
};

}  // namespace ttt::test
