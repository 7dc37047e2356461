#include "controller/config/settings.hpp"

#include "base/files.hpp"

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

void add_camera(std::vector<Setting>& all, CameraConfig& camera) {
  all.insert(
      all.end(),
      {
          {"camera.source", &camera.source,
           "An index such as \"0\", a device or a video file. Empty is camera 0, or the simulated robot's virtual "
           "camera."},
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

Setting choice(std::string name, std::string& word, std::string_view comment, std::vector<std::string> words) {
  return {std::move(name), &word, std::string(comment), 0, 0, std::move(words)};
}

void add_players(std::vector<Setting>& all, const std::string& section, PlayersConfig& players) {
  all.push_back(
      choice(section + ".opponent", players.opponent, "Who plays O: computer or person.", {"computer", "person"}));
  all.push_back(choice(section + ".first", players.first, "Who starts against the computer: visitor or robot.",
                       {"visitor", "robot"}));
}

void add_tiles(std::vector<Setting>& all, TilesConfig& tiles) {
  add_players(all, "tiles", tiles.players);
  all.push_back({"tiles.move_ms", &tiles.move_ms, "How long one servo gets before the next one moves.", 100, 3000});
  all.push_back(
      {"tiles.hold", &tiles.hold, "True keeps the servos powered at rest, for tiles that would spring back."});
  for (std::size_t box = 0; box < tiles.degrees.size(); ++box) {
    all.push_back({"tiles.box_" + std::to_string(box + 1) + "_degrees", &tiles.degrees[box],
                   "The servo's angles for blank, X and O.", 0, 180});
  }
}

void add_ovid(std::vector<Setting>& all, OvidConfig& ovid) {
  add_players(all, "ovid", ovid.players);
  all.insert(all.end(), {
                            choice("ovid.game", ovid.game, "What the board referees: ovid or tic-tac-toe.",
                                   {"ovid", "tic-tac-toe"}),
                            choice("ovid.moves", ovid.moves, "Where a token may go: orthogonal, lines, king or free.",
                                   {"orthogonal", "lines", "king", "free"}),
                            choice("ovid.sensors", ovid.sensors,
                                   "reed: two switches a hole. optical: a beam that a token breaks, and a magnet in "
                                   "each O. reflective: the same with a beam that it reflects.",
                                   {"reed", "optical", "reflective"}),
                            {"ovid.settle_ms", &ovid.settle_ms,
                             "The sensors must read the same for this long before they are believed.", 30, 2000},
                        });
}

void add_mole(std::vector<Setting>& all, MoleConfig& mole) {
  constexpr const char* kTouch =
      "How far above its rest each pad of the row reads when touched; from `ttt mole --calibrate`.";
  all.insert(
      all.end(),
      {
          choice("mole.level", mole.level, "easy: the mole picks a cell by chance. hard: the strategy picks it.",
                 {"easy", "hard"}),
          {"mole.mole_ms", &mole.mole_ms, "How long a mole stays up.", 200, 10'000},
          choice("mole.strip", mole.strip, "How the pixels run from cell 1: serpentine or rows.",
                 {"serpentine", "rows"}),
          {"mole.brightness_percent", &mole.brightness_percent, "The pixels' brightness.", 5, 100},
          {"mole.top_touch_counts", &mole.touch_counts[0], kTouch, 4, 200},
          {"mole.middle_touch_counts", &mole.touch_counts[1], kTouch, 4, 200},
          {"mole.bottom_touch_counts", &mole.touch_counts[2], kTouch, 4, 200},
          {"mole.hammer_rest_degrees", &mole.hammer_rest_degrees, "The servo's angle with the hammer raised.", 0, 180},
          {"mole.hammer_strike_degrees", &mole.hammer_strike_degrees, "Its angle with the hammer down.", 0, 180},
      });
}

}  // namespace

std::vector<Setting> settings(Config& config) {
  std::vector<Setting> all{
      choice("table", config.table, "What is played on: plotter, tiles, ovid or mole.",
             {"plotter", "tiles", "ovid", "mole"}),
      {"device",
       &config.device,
       "The computer on the robot: sim, rcx, ev3 or uno.",
       0,
       0,
       {"sim", "rcx", "ev3", "uno"}},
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
  const std::vector<Setting> of_mechanisms = config.mechanisms.settings();
  all.insert(all.end(), of_mechanisms.begin(), of_mechanisms.end());
  all.insert(all.end(),
             {
                 {"light.margin_fraction", &config.light.margin,
                  "A reading must lie within this share of the way from its reference to the next.", 0.05, 0.45},
                 {"light.least_contrast_raw", &config.light.least_contrast,
                  "References closer than this, out of 1023, cannot be told apart.", 1, 500},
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
  add_tiles(all, config.tiles);
  add_ovid(all, config.ovid);
  add_mole(all, config.mole);
  return all;
}

void resolve_paths(Config& config, const std::string& file) {
  if (!config.recording.file.empty()) config.recording.file = path_beside(file, config.recording.file);
  const bool names_file = !config.strategy.starts_with("exec:") && config.strategy.find('.') != std::string::npos;
  if (names_file) config.strategy = path_beside(file, config.strategy);
  CameraConfig& camera = config.camera;
  if (!camera.calibration.empty()) camera.calibration = path_beside(file, camera.calibration);
  if (camera.source.find_first_not_of("0123456789") != std::string::npos)
    camera.source = path_beside(file, camera.source);
}

}  // namespace ttt::controller
