#include "app/robot_options.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "boards/error_codes.hpp"
#include "hal/device_kinds.hpp"
#include "rig/device_choice.hpp"

namespace ttt::app {
namespace {

std::string named_plant(const std::optional<std::string>& plant) {
  if (plant && plant->empty()) throw bad_input(codes::kBadCall, "--plant has no file.", "Name one, or leave it out.");
  return plant.value_or("");
}

}  // namespace

void RobotOptions::add_config(Command& command) {
  command.text("--config", "FILE", config, "The robot's config; without one, the simulated robot");
}

void RobotOptions::add_strategy(Command& command) {
  command.text("--strategy", "S", strategy, "A built-in name, a .toml, .lua or .py file, or exec:COMMAND");
  add_time_limit(command);
}

void RobotOptions::add_time_limit(Command& command) {
  command.number("--time-limit", time_limit_s, 0.01, 600, "Seconds that a script may think about one move (2)");
}

void RobotOptions::add_device(Command& command) {
  const std::vector<std::string> devices = controller::device_choices();
  const Option real = command.text("--device", "NAME", device, list_in_words(devices, "or")).one_of(devices);
  command.text("--port", "PATH", port, "Where the device is plugged in");
  command.text("--emulate", "NAME", emulate, "Simulate this device's protocol and delays too, with no port")
      .excludes(real);
}

void RobotOptions::add_plant(Command& command) {
  command.text("--plant", "FILE", plant, "Build the simulated robot as this file says, whatever the config believes");
}

void RobotOptions::add_all(Command& command) {
  add_config(command);
  add_strategy(command);
  add_device(command);
  add_method(command);
  add_recording(command);
}

void RobotOptions::add_recording(Command& command) {
  const Option file = command.text("--record", "FILE", record, "Append each turn to this log, for `ttt replay`");
  command.flag("--no-record", no_record, "Keep no log, even of a real robot").excludes(file);
}

void RobotOptions::add_method(Command& command) {
  command.text("--sensor", "NAME", sensor, "light or camera").one_of({"light", "camera"});
  command.text("--procedure", "NAME", procedure, "quick, or classic: one axis at a time").one_of({"quick", "classic"});
}

controller::Config RobotOptions::load() const {
  controller::Config result = load_any_table();
  if (result.table == "plotter") return result;
  throw bad_input(codes::kWrongTable,
                  "This command is for the plotter, and the config has table = \"" + result.table + "\".",
                  "Use that config with `ttt play`, `ttt serve` or `ttt doctor`.");
}

controller::Config RobotOptions::load_to_simulate() const {
  RobotOptions without_plant = *this;
  without_plant.plant.reset();
  controller::Config result = without_plant.load();
  result.simulator.plant_file = named_plant(plant);
  return result;
}

controller::Config RobotOptions::load_any_table() const {
  controller::Config result =
      config ? controller::load_config(*config) : rig::usual_config(emulate.value_or(device.value_or("sim")));
  result.strategy = strategy.value_or(result.strategy);
  if (time_limit_s > 0) result.strategy_time_limit_ms = static_cast<int>(std::lround(time_limit_s * 1000));
  result.device = emulate ? "sim" : device.value_or(result.device);
  result.port = port.value_or(result.port);
  result.simulator.emulate = emulate.value_or(result.simulator.emulate);
  result.sensor = sensor.value_or(result.sensor);
  result.procedure = procedure.value_or(result.procedure);
  if (record && record->empty())
    throw bad_input(codes::kBadCall, "--record has no file.", "Name one, such as turns.jsonl.");
  result.recording.file = record.value_or(result.recording.file);
  if (record || no_record) result.recording.mode = no_record ? "never" : "always";
  if (port && result.simulated()) {
    throw bad_input(codes::kBadCall, "--port was given, but the robot is the simulated one.",
                    "Add --device " + list_in_words(hal::device_names(), "or") + ".");
  }
  result.simulator.plant_file = named_plant(plant);
  if (plant && result.table != "plotter") {
    throw bad_input(codes::kBadCall,
                    "--plant describes a plotter, and the config has table = \"" + result.table + "\".",
                    "Leave it out.");
  }
  if (plant && !result.simulated()) {
    throw bad_input(codes::kBadCall,
                    "--plant is for the simulated robot, and the device is a real " + result.device + ".",
                    "Leave it out, or simulate that device with --emulate " + result.device + ".");
  }
  return result;
}

}  // namespace ttt::app
