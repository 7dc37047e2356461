#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <map>
#include <memory>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/error_codes.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "controller/config/config.hpp"
#include "hal/link/port.hpp"
#include "hal/uno/kind.hpp"
#include "rig/error_codes.hpp"

namespace ttt::app {
namespace {

namespace fs = std::filesystem;

struct FlashArguments {
  std::optional<std::string> firmware;
  std::string port;
  std::optional<std::string> config;
  bool json = false;
};

/// Returns the path of each firmware's .hex by its name. They lie beside build/ttt, or where they were installed.
std::map<std::string, std::string> firmware_files() {
  std::map<std::string, std::string> files;
  for (const char* const folder : {"/firmware", "/../share/ttt/firmware"}) {
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator(program_folder() + folder, absent)) {
      if (file.extension() == ".hex") files.emplace(file.stem(), file.lexically_normal());
    }
  }
  return files;
}

std::string find_firmware(const std::string& name) {
  std::vector<std::string> names;
  for (const auto& [known, file] : firmware_files()) {
    if (known == name) return file;
    names.push_back(known);
  }
  if (names.empty()) {
    throw fault(codes::kFirmwareMissing, "There is no firmware beside the program, nor in ../share/ttt/firmware.",
                "Build or install ttt again.");
  }
  throw bad_input(codes::kUnknownFirmware, fmt::format("There is no firmware {}.", quote(name)),
                  fmt::format("Use {}.", list_in_words(names, "or")));
}

std::string chosen_port(const FlashArguments& options, const controller::Config& config) {
  if (!options.port.empty()) return options.port;
  if (config.device == hal::uno::kind().name && !config.port.empty()) return config.port;
  throw bad_input(codes::kNoPort, "Flashing needs the Arduino's port.",
                  "Give --port PATH, or a config with device = \"uno\" and a port; `ttt doctor` lists the ports.");
}

/// Runs avrdude with its output sent to standard error. Returns whether it succeeded.
bool run_avrdude(std::vector<std::string> words) {
  words.insert(words.begin(), "avrdude");
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  const int problem = posix_spawnp(&child, pointers[0], &streams, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (problem != 0) {
    throw fault(codes::kAvrdudeMissing,
                fmt::format("Cannot start avrdude: {}.", std::generic_category().message(problem)),
                "Install it with `sudo apt install avrdude`.");
  }
  int status = 0;
  return ::waitpid(child, &status, 0) == child && status == 0;
}

int run_flash(const FlashArguments& options) {
  const controller::Config config = options.config ? controller::load_config(*options.config) : controller::Config();
  const std::string name = lower(options.firmware.value_or(config.table));
  const std::string file = find_firmware(name);
  const std::string port = chosen_port(options, config);
  // avrdude would write to a port that a game is using, and says little about one that is missing or forbidden.
  hal::make_port(port, hal::uno::kind())->open({});

  // The path is made absolute because avrdude gives some bare words, such as "usb", a meaning of their own.
  if (!run_avrdude({"-q", "-c", "arduino", "-x", "attempts=3", "-p", "m328p", "-b", "115200", "-P", fs::absolute(port),
                    "-D", "-U", "flash:w:" + file + ":i"})) {
    throw fault(codes::kFlashFailed, fmt::format("avrdude could not write the firmware through {}.", port),
                "Check that the board is an Uno R3 or a clone, with nothing wired to D0 and D1, and try again.");
  }
  if (options.json) {
    say(JsonObject().set("firmware", name).set("file", file).set("port", port));
  } else {
    say(fmt::format("The Arduino on {} now has the {} firmware, written and verified.", port, name));
  }
  return kExitDone;
}

}  // namespace

void add_flash(Command& program) {
  const auto options = std::make_shared<FlashArguments>();
  Command command = program.add("flash", "Put ttt's firmware on an Arduino Uno, in place of its sketch",
                                {"ttt flash --port /dev/ttyACM0", "ttt flash plotter --config robot.toml"});
  command.text("firmware", "NAME", options->firmware,
               "plotter, " + list_in_words(boards::TableKinds().names_on_uno(), "or") +
                   "; otherwise the config's table, or plotter");
  command.text("--port", "PATH", options->port, "Where the Arduino is plugged in");
  command.text("--config", "FILE", options->config, "Take the table and the port from this config");
  command.json(options->json);
  command.action([options] { return run_flash(*options); });
}

}  // namespace ttt::app
