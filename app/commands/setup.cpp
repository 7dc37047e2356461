#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "app/commands.hpp"
#include "app/error_codes.hpp"
#include "app/signals.hpp"
#include "app/terminal_prompts.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "controller/checkup/plotter.hpp"
#include "controller/config/settings.hpp"
#include "rig/rig.hpp"

namespace ttt::app {
namespace {

namespace fs = std::filesystem;

struct SetupArguments {
  CheckupOptions checkup;
  std::string out = "robot.toml";
  bool force = false;
};

/// Returns whether there is a file that may be replaced. Throws if there is one that may not.
bool ask_to_replace(const std::string& path, TerminalPrompts& prompts) {
  std::error_code absent;
  if (!fs::exists(fs::symlink_status(path, absent))) return false;
  if (prompts.yes_or_no(fmt::format("{} exists. Replace it?", path)).value_or(false)) return true;
  throw bad_input(codes::kFileExists, fmt::format("{} exists, and was left as it is.", path),
                  "Name another file with --out, or add --force to replace it.");
}

/// This is checked before the robot is measured, because the measurements would otherwise be lost.
void require_writable(const std::string& path) {
  std::error_code problem;
  const bool names_file = !path.empty() && !fs::is_directory(path, problem);
  if (names_file && ::access(path_beside(path, ".").c_str(), W_OK) == 0) return;
  throw bad_input(codes::kFileUnwritable, fmt::format("Cannot write {}.", path),
                  "Give --out a file in a folder that exists and may be written to.");
}

void write_config(controller::Config config, const std::string& path) {
  // The files that the config names must be found from wherever the config is written.
  controller::resolve_paths(config, (fs::current_path() / "config").string());
  const std::string text = controller::config_text(config);
  static_cast<void>(controller::parse_config(text, "the measured config"));  // A measurement may be out of range.
  replace_file(path, text);
}

int run_setup(SetupArguments& options) {
  const controller::Config start = options.checkup.robot.load();
  const StopFlag& stop = stop_on_signals();
  const std::unique_ptr<rig::Rig> rig = options.checkup.make_rig(start, stop);
  TerminalPrompts prompts(options.checkup.json, stop);
  require_writable(options.out);
  const bool may_replace = options.force || ask_to_replace(options.out, prompts);

  Checkup checkup(prompts.get_ready(*rig, options.checkup.rehearsal()));
  const std::optional<controller::Config> fitted = controller::fit_plotter(checkup, rig->hardware(), start);
  if (!fitted) {
    prompts.sum_up(checkup, "Nothing was written.", JsonObject().set("config", nullptr));
    return static_cast<int>(Error::Kind::kFault);
  }
  if (!may_replace) ask_to_replace(options.out, prompts);  // Somebody may have made the file meanwhile.
  write_config(*fitted, options.out);

  const bool sound = checkup.count(Verdict::kFault) == 0;
  prompts.sum_up(checkup,
                 fmt::format("Wrote {0}. {1} `ttt {2} --config {0}`.", options.out,
                             sound ? "Play with" : "Mend the rest, then run", sound ? "play" : "doctor"),
                 JsonObject().set("config", options.out));
  return sound ? kExitDone : kExitFound;
}

}  // namespace

void add_setup(Command& program) {
  const auto options = std::make_shared<SetupArguments>();
  Command command = program.add("setup", "Measure a newly built robot, and write its config",
                                {"ttt setup --device uno --port /dev/ttyACM0 --out robot.toml",
                                 "ttt setup --config robot.toml --out robot.toml --force",
                                 "ttt setup --plant mine.toml --rehearse --out fitted.toml"});
  options->checkup.add(command);
  command.text("--out", "FILE", options->out, "The config to write; robot.toml unless given");
  command.flag("--force", options->force, "Replace that file without asking");
  command.action([options] { return run_setup(*options); });
}

}  // namespace ttt::app
