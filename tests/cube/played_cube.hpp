#pragma once

#include <string>
#include <vector>

#include "boards/cube/game.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {

namespace cube = boards::cube;

/// This is a game in eight processes, on ports that were free, with all that it has printed.
struct PlayedCube {
  explicit PlayedCube(cube::GameSetup setup)
      : game(emulator, std::move(setup), [this](std::size_t module, std::string_view line) {
          printed.push_back(std::to_string(module) + ": " + std::string(line));
        }) {}
  explicit PlayedCube(const std::string& lua) : PlayedCube({.script = cube::Script{"mine.lua", lua}}) {}

  void wait(int beats) {
    for (int beat = 0; beat < beats; ++beat) game.beat();
  }

  void twist(cube::Twist twist) {
    game.twist(twist);
    while (!game.settled()) game.beat();
  }

  [[nodiscard]] std::string attach() const { return cube::attach_packet(emulator.arrangement()); }
  [[nodiscard]] const cube::Display& display(int module, int face) const {
    const int index = (3 * module) + face;
    return emulator.displays().at(static_cast<std::size_t>(index));
  }

  std::vector<std::string> printed;
  cube::Emulator emulator{{}, true, {}};
  cube::Game game;
};

/// Returns the arguments of `ttt cube run`, at full speed and on ports that are free.
inline std::vector<std::string> cube_run(std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"cube", "run", "--json", "--port", "0", "--module-port", "0", "--speed", "1000"});
  return flags;
}

}  // namespace ttt::test
