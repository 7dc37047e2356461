#include "boards/cube/settings.hpp"

#include "boards/cube/game.hpp"

namespace ttt::boards::cube {

std::optional<Script> CubeSettings::script() const {
  return external() ? std::nullopt : std::optional(load_script(game));
}

std::vector<Setting> CubeSettings::bind() {
  return {
      {"cube.game", &game, "pipes, ladybird or a .lua file (found from this file's folder)."},
      {"cube.level", &level, "The level at which each visitor starts.", 1, kHighestLevel},
      Setting::choice("cube.modules", modules, "own: ttt runs the game. external: eight other programs do.",
                      {"own", "external"}),
      {"cube.pictures", &pictures, "A folder of numbered PNG pictures. If empty, the sixteen pipes."},
      {"cube.port", &port, "The emulator's UDP port. 0 takes a free one.", 0, kHighestPort},
      {"cube.module_port", &module_port, "Module 0's UDP port, which the other seven follow. 0 takes free ones.", 0,
       kHighestModulePort},
      {"cube.twist_ms", &twist_ms, "How long a twist takes.", 20, 2000},
  };
}

}  // namespace ttt::boards::cube
