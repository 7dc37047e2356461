#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/signals.hpp"
#include "app/terminal_prompts.hpp"
#include "base/error_codes.hpp"
#include "controller/checkup/plotter.hpp"
#include "hal/link/port_list.hpp"
#include "rig/rig.hpp"
#include "rig/table_rig.hpp"

namespace ttt::app {
namespace {

void show_ports(bool json) {
  std::vector<JsonObject> objects;
  std::string lines;
  for (const hal::PortInfo& port : hal::list_ports()) {
    const std::optional<std::string> usb = port.usb ? std::optional(port.usb->text()) : std::nullopt;
    const bool known = !port.device.empty();
    objects.push_back(JsonObject()
                          .set("path", port.path)
                          .set("usb_id", usb)
                          .set("description", port.description)
                          .set("device", known ? std::optional(port.device) : std::nullopt));
    lines += fmt::format("\n  {:<24} {:<10} {}", port.path, usb.value_or("not USB"), port.description);
    if (known) lines += fmt::format(" (try --device {} --port {})", port.device, port.path);
  }
  const std::string heading = objects.empty() ? "No ports were found." : "Ports:";
  json ? say(JsonObject().set("check", "ports").set("status", "ok").set("ports", objects))
       : say(heading + lines + "\n");
}

/// Prints the last line, which ends with `note`, and returns the exit status.
int conclude(const TerminalPrompts& prompts, const Checkup& checkup, std::string_view note) {
  const bool sound = checkup.count(Verdict::kFault) == 0;
  prompts.sum_up(checkup,
                 fmt::format("{}{}", sound ? "Nothing was found to mend." : "Begin with the first fault.", note));
  return sound ? kExitDone : kExitFound;
}

int examine_table(const controller::Config& config, const CheckupOptions& options) {
  const std::optional<std::string>& plant = options.robot.plant;
  const controller::Config built = plant ? controller::load_config(*plant) : config;
  if (options.rehearse) throw bad_input(codes::kBadCall, "--rehearse is for the plotter.", "Leave it out.");
  if (plant && (!config.simulated() || built.table != config.table)) {
    throw bad_input(codes::kBadCall, "--plant is for a simulated table, and must name the same kind as --config.",
                    "Leave it out.");
  }
  const StopFlag& stop = stop_on_signals();
  TerminalPrompts prompts(options.json, stop);
  rig::TableRig rig(config, built, options.seed.value_or(fresh_seed()));
  Checkup checkup(prompts);
  config.table_kind()->examine(rig, checkup, stop);
  return conclude(prompts, checkup, config.simulated() ? " This was a simulated table." : "");
}

int run_doctor(CheckupOptions& options) {
  // For another table than the plotter, --plant names a second config.
  RobotOptions without_plant = options.robot;
  without_plant.plant.reset();
  controller::Config config = without_plant.load_any_table();
  if (config.table_kind() == nullptr) config = options.robot.load();
  show_ports(options.json);
  if (config.table_kind() != nullptr) return examine_table(config, options);
  const StopFlag& stop = stop_on_signals();
  const std::unique_ptr<rig::Rig> rig = options.make_rig(config, stop);
  TerminalPrompts prompts(options.json, stop);

  Checkup checkup(prompts.get_ready(*rig, options.rehearsal()));
  controller::examine_plotter(checkup, rig->hardware(), config);
  checkup.attempt("strategy", [&] {
    const std::unique_ptr<game::Strategy> strategy = make_strategy(config, &stop);
    Random random(1);
    const game::Cell cell = game::ask(*strategy, {}, random).cell;
    checkup.pass("strategy", fmt::format("{} opens in cell {}.", strategy->name(), cell.number));
  });

  return conclude(prompts, checkup,
                  config.simulated()
                      ? " This was the simulated robot: for a real one, give --device and --port, or --config."
                      : "");
}

}  // namespace

void add_doctor(Command& program) {
  const auto options = std::make_shared<CheckupOptions>();
  Command command =
      program.add("doctor", "List the ports, check a robot, and say what to mend",
                  {"ttt doctor", "ttt doctor --device uno --port /dev/ttyACM0", "ttt doctor --config robot.toml",
                   "ttt doctor --plant mine.toml --config fitted.toml --rehearse"});
  options->add(command);
  options->robot.add_time_limit(command);
  command.action([options] { return run_doctor(*options); });
}

}  // namespace ttt::app
