#include "controller/config/settings.hpp"

#include <algorithm>
#include <map>

#include "base/files.hpp"
#include "base/text.hpp"
#include "hal/device_kinds.hpp"
#include "vision/camera/sources.hpp"

namespace ttt::controller {
namespace {

void add_recording(std::vector<Setting>& all, RecordingConfig& recording) {
  all.insert(
      all.end(),
      {
          {"recording.mode",
           &recording.mode,
           "auto records a real robot, and the simulated one if a file is named. Or always, or never.",
           0,
           0,
           {"auto", "always", "never"}},
          {"recording.file", &recording.file,
           "The log to append to. If empty, logs named by date in ~/.local/state/ttt/recordings."},
          {"recording.most_mb", &recording.most_mb,
           "The cap on that folder, in megabytes: the oldest logs are deleted. A named file has none.", 1, 1'000'000},
      });
}

void add_exhibition(std::vector<Setting>& all, ExhibitionConfig& exhibition) {
  all.insert(all.end(),
             {
                 {"exhibition.idle_s", &exhibition.idle_s,
                  "After this long without a visitor, the page invites the next one. 0 means never.", 0, 86'400},
                 {"exhibition.health_command", &exhibition.health_command,
                  "A shell command that `ttt serve` runs when health changes. It reads TTT_HEALTH, TTT_CODE and "
                  "TTT_MESSAGE."},
             });
}

void add_camera(std::vector<Setting>& all, CameraConfig& camera) {
  all.insert(
      all.end(),
      {
          {"camera.source", &camera.source,
           "An index such as \"0\", a device, a video, a pipe, exec:COMMAND or a pipeline. Empty is camera 0, or the "
           "virtual one."},
          {"camera.calibration", &camera.calibration, "The file from `ttt calibrate`. The virtual camera needs none."},
          {"camera.corners", &camera.corners,
           "The board in a fixed camera's picture, as for `ttt read`. If empty, it is looked for at every turn."},
          {"camera.stale_frames", &camera.stale_frames,
           "How many frames are thrown away before a look, to empty the camera's queue.", 0, 100},
          {"camera.frozen_frames", &camera.frozen_frames,
           "A picture that is repeated exactly this often means a frozen camera. 0 switches the check off.", 0, 300},
          {"camera.patience_ms", &camera.patience_ms, "How long to wait for a still, readable board.", 100, 30'000},
      });
}

}  // namespace

std::vector<std::string> device_choices() {
  std::vector<std::string> names = hal::device_names();
  names.insert(names.begin(), "sim");
  return names;
}

std::string current_key_name(const std::string& name) {
  // A key that is renamed gets a line here, as {"old.name", "new.name"}, because configs and logs keep the old name.
  static const std::map<std::string, std::string> renamed{};
  const auto found = renamed.find(name);
  return found == renamed.end() ? name : found->second;
}

std::vector<Setting> settings(Config& config) {
  const std::vector<std::string> devices = device_choices();
  const std::vector<std::string> mechanisms = config.mechanisms.names();
  std::vector<std::string> tables = config.tables.names();
  tables.insert(tables.begin(), "plotter");
  std::vector<Setting> all{
      Setting::choice("table", config.table, "What is played on: " + list_in_words(tables, "or") + ".", tables),
      Setting::choice(
          "mechanism", config.mechanisms.chosen_name,
          "What moves the plotter's head: " + list_in_words(mechanisms, "or") + ". Each has keys of its own.",
          mechanisms),
      Setting::choice("device", config.device, "The computer on the robot: " + list_in_words(devices, "or") + ".",
                      devices),
      {"port", &config.port, "Where a real device is plugged in, such as /dev/ttyACM0."},
      {"sensor", &config.sensor, "What reads the board: light or camera.", 0, 0, {"light", "camera"}},
      {"procedure",
       &config.procedure,
       "quick, or classic: one axis at a time, stopping for each reading.",
       0,
       0,
       {"quick", "classic"}},
      {"strategy", &config.strategy, "A built-in name, a file (found from this file's folder) or exec:COMMAND."},
      {"strategy_time_limit_ms", &config.strategy_time_limit_ms, "How long a script may think about one move.", 10,
       600'000},
  };
  const std::vector<Setting> of_mechanisms = config.mechanisms.chosen().settings();
  all.insert(all.end(), of_mechanisms.begin(), of_mechanisms.end());
  all.insert(all.end(),
             {
                 {"light.margin_fraction", &config.light.margin,
                  "A reading must lie within this share of the way from its reference to the next.", 0.05, 0.45},
                 {"light.least_contrast_raw", &config.light.least_contrast,
                  "References closer than this, out of 1023, cannot be told apart.", 1, 500},
                 {"light.least_gap_raw", &config.light.least_gap,
                  "References closer than this are refused too, because of this sensor's noise. 0 means not measured.",
                  0, 500},
                 {"light.platform_gain", &config.light.platform_gain,
                  "A robot's piece on the platform reads this many times its reference. 0 means not measured.", 0, 10},
                 {"light.bare_platform_gain", &config.light.bare_platform_gain,
                  "The bare platform reads this many times the empty reference. 0 means not measured.", 0, 50},
                 {"light.own_light_raw", &config.light.own_light,
                  "What a light that is always on adds to the baseplate's reading. 0 means not measured.", 0, 1023},
                 {"light.room_light_raw", &config.light.room_light,
                  "What the room's light adds beside it, and so what a shadow can take away.", 0, 1023},
             });
  add_camera(all, config.camera);
  all.insert(all.end(),
             {
                 {"simulator.emulate", &config.simulator.emulate,
                  "none, or a device that `ttt emulate` knows, to simulate its protocol and delays too."},
                 {"simulator.robot_raw", &config.simulator.robot_raw,
                  "What a robot's piece reads with the lamp on. Lower is brighter.", 100, 950},
                 {"simulator.visitor_raw", &config.simulator.visitor_raw, "What a visitor's piece reads.", 100, 950},
                 {"simulator.empty_raw", &config.simulator.empty_raw, "What the baseplate reads.", 100, 950},
                 {"simulator.noise_raw", &config.simulator.noise_raw, "The standard deviation of one reading.", 0, 200},
                 {"simulator.room_light_raw", &config.simulator.room_light_raw,
                  "How much the room's light alone takes off the baseplate's reading.", 0, 500},
             });
  add_recording(all, config.recording);
  add_exhibition(all, config.exhibition);
  std::ranges::move(config.tables.bind_settings(), std::back_inserter(all));
  return all;
}

void resolve_paths(Config& config, const std::string& file) {
  if (!config.recording.file.empty()) config.recording.file = path_beside(file, config.recording.file);
  const bool names_file = !config.strategy.starts_with("exec:") && config.strategy.find('.') != std::string::npos;
  if (names_file) config.strategy = path_beside(file, config.strategy);
  config.tables.resolve_paths(file);
  CameraConfig& camera = config.camera;
  if (!camera.calibration.empty()) camera.calibration = path_beside(file, camera.calibration);
  camera.source = vision::source_beside(file, camera.source);
}

}  // namespace ttt::controller
