#include "boards/cube/checks.hpp"

#include <fmt/core.h>

#include <thread>

#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "boards/cube/error_codes.hpp"
#include "boards/cube/game.hpp"
#include "boards/cube/picture_folder.hpp"

namespace ttt::boards::cube {
namespace {

void twist_every_way(Game& game, const StopFlag& stop) {
  for (const Twist twist : kTwists) {
    game.twist(twist);
    while (!game.settled()) {
      if (stop.raised()) throw refusal(codes::kStopped, "The check was stopped.", "Run it again.");
      // Nothing waits for the answers of external modules, so they get real time.
      if (!game.setup().script) std::this_thread::sleep_for(kBeat);
      game.beat();
    }
  }
}

void require_sound_modules(const Game& game) {
  if (const std::vector<Problem> problems = game.problems(); !problems.empty()) throw problems.front().error();
  std::vector<std::string> silent;
  for (std::size_t module = 0; module < kModules; ++module) {
    if (!game.emulator().heard(module)) silent.push_back(std::to_string(game.emulator().module_ports().at(module)));
  }
  if (!silent.empty()) {
    throw fault(codes::kModuleSilent, fmt::format("No packet came from UDP port {}.", list_in_words(silent, "or")),
                "Start the game's eight modules, each at its own port.");
  }
  if (game.emulator().dropped().at(static_cast<std::size_t>(Drop::kPicture)) > 0) {
    throw fault(codes::kBadPicture, "The game draws a picture whose number is unknown.",
                "Name the folder of its pictures in cube.pictures.");
  }
}

}  // namespace

void examine_cube(const CubeSettings& settings, Seed seed, Checkup& checkup, const StopFlag& stop) {
  NumberedPictures pictures;
  const bool pictures_read = checkup.attempt("pictures", [&] {
    pictures = load_pictures(settings.pictures);
    checkup.pass("pictures", fmt::format("Numbered pictures: {}.", pictures.size()));
  });
  std::optional<Emulator> emulator;
  checkup.attempt("ports", [&] {
    emulator.emplace(Ports{settings.port, settings.module_port}, !settings.external(), pictures);
    checkup.pass("ports", fmt::format("The emulator has UDP port {}.", emulator->socket().port()));
  });
  if (!pictures_read || !emulator) return checkup.skip("modules", "They need the pictures and the ports.");
  checkup.attempt("modules", [&] {
    Game game(*emulator, {settings.script(), settings.level, seed}, [](std::size_t, std::string_view) {});
    twist_every_way(game, stop);
    require_sound_modules(game);
    checkup.pass("modules", "All eight modules answered, through six twists.");
  });
}

}  // namespace ttt::boards::cube
