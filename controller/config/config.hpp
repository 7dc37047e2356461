#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "boards/kinds.hpp"
#include "motion/mechanisms.hpp"
#include "vision/light/classify.hpp"

namespace ttt::controller {

/// What only the simulated robot needs. Its geometry and speeds are the config's own.
struct SimulatorConfig {
  /// This is "none", or the name of the emulated device through which the plant is reached.
  std::string emulate = "none";
  double robot_raw = 690;
  double visitor_raw = 800;
  double empty_raw = 760;
  double noise_raw = 5;
  double room_light_raw = 40;
  /// This is no key of the config: --plant sets it. If it is not empty, the simulated robot is built from that file.
  std::string plant_file;
};

struct CameraConfig {
  std::string source;
  std::string calibration;
  std::string corners;
  int stale_frames = 5;
  int frozen_frames = 30;
  int patience_ms = 2500;
};

struct RecordingConfig {
  /// This is "auto", "always" or "never".
  std::string mode = "auto";
  std::string file;
  int most_mb = 2000;
};

/// What only `ttt serve` needs.
struct ExhibitionConfig {
  int idle_s = 120;
  std::string health_command;
};

/// Everything that a config file sets. The defaults are the simulated robot; settings.cpp describes each key.
struct Config {
  std::string table = "plotter";
  std::string device = "sim";
  std::string port;
  std::string sensor = "light";
  std::string procedure = "quick";
  std::string strategy = "flat";
  int strategy_time_limit_ms = 2000;
  motion::Mechanisms mechanisms;
  CameraConfig camera;
  vision::LightRules light{.least_contrast = 15, .wary_of_edges = true};
  SimulatorConfig simulator;
  RecordingConfig recording;
  ExhibitionConfig exhibition;
  /// Each table other than the plotter declares and holds its own section.
  boards::TableKinds tables;

  /// Returns the kind that `table` names, or null for the plotter.
  [[nodiscard]] const boards::TableKind* table_kind() const { return tables.find(table); }
  [[nodiscard]] bool simulated() const { return device == "sim"; }
  [[nodiscard]] bool recorded() const {
    return recording.mode == "auto" ? !simulated() || !recording.file.empty() : recording.mode == "always";
  }
};

/// Returns the words that `device` may be: "sim", and then the name of each kind of device.
[[nodiscard]] std::vector<std::string> device_choices();

/// Reads a config file. Files that it names are found from its folder. Throws `bad_config` with the file and line.
[[nodiscard]] Config load_config(const std::string& path);

/// Reads a config from text, which `origin` names in errors. Paths are left as written.
[[nodiscard]] Config parse_config(std::string_view text, const std::string& origin);

/// Reads a config that another version may have written, without today's limits. No robot may be driven by it.
[[nodiscard]] Config parse_relaxed_config(std::string_view text, const std::string& origin);

/// Returns every key, as TOML that parse_config() reads back to the same config. The form without comments is for logs,
/// which are passed around, so it leaves out the exhibition's keys: a command may hold a secret.
[[nodiscard]] std::string config_text(const Config& config, bool commented = true);

}  // namespace ttt::controller
