#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "app/signals.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "controller/narration.hpp"
#include "controller/result_json.hpp"
#include "replay/photograph.hpp"
#include "rig/rig.hpp"
#include "sim/faults.hpp"

namespace ttt::app {
namespace {

struct TurnArguments {
  RobotOptions robot;
  std::optional<std::string> board;
  std::optional<std::string> image;
  std::optional<std::string> calibration;
  std::optional<std::string> corners;
  std::optional<Seed> seed;
  std::vector<std::string> faults;
  bool real_time = false;
  bool json = false;
};

replay::Photograph load_photograph(const TurnArguments& options, const controller::Config& config) {
  constexpr std::size_t kLargestFile = 200 * kMebibyte;
  vision::Calibration calibration = vision::Calibration::load(config.camera.calibration);
  const auto corners = options.corners ? std::optional(vision::parse_corners(*options.corners)) : std::nullopt;
  return {*options.image, read_file(*options.image, "image", kLargestFile), std::move(calibration), corners};
}

void lay_table(sim::Plant& plant, const TurnArguments& options,
               const std::optional<vision::BoardReading>& photographed) {
  if (options.board) plant.pieces().lay_out(game::Board::parse(*options.board));
  for (const game::Cell cell : photographed ? ~photographed->unread() : game::CellSet()) {
    plant.pieces().put(cell, *photographed->cells[cell.index()].piece);
  }
  plant.pieces().supply();
}

void arm_faults(sim::FaultInjector& injector, rig::Rig& rig, const std::vector<std::string>& names) {
  // Some devices are connected first, because a fault would otherwise strike during their first download, while nothing
  // moves.
  const hal::DeviceKind* const device = rig.simulated()->device_kind();
  if (device != nullptr && device->downloads_program) rig.simulated()->device().connect();
  const bool camera = rig.config().sensor == "camera";
  for (const std::string& name : names) {
    const sim::Fault& fault = sim::find_fault(name);
    if (!fault.applies(*rig.simulated())) {
      throw bad_input(codes::kBadCall, fmt::format("This robot has nothing that {} could strike.", fault.name),
                      "A link's faults need a protocol, as with --emulate uno, and a sensor's need that --sensor.");
    }
    // The fault strikes early enough for even the shortest turn to meet it.
    injector.arm(fault, {.ms = camera ? 2000 : 7000, .carried_mm = 60});
  }
}

void report(const controller::TurnResult& result, sim::SimulatedRobot* table, Seed seed, bool json) {
  const double seconds = hal::seconds(result.time());
  const std::string truth = table != nullptr ? table->plant().pieces().board().text() : "";
  if (json) {
    JsonObject object = result_json(result).set("robot_s", seconds).set("seed", seed);
    say(table != nullptr ? object.set("table", truth) : object);
    return;
  }
  if (result.reading) say(describe_reading(result));
  say(describe(result));
  if (table != nullptr) say("The simulated table:\n" + draw_board(truth));
  say(fmt::format("{:.1f} s on the robot's clock, with seed {}.", seconds, seed));
}

int run_turn(const TurnArguments& options) {
  controller::Config config = options.robot.load();
  config.camera.calibration = options.calibration.value_or(config.camera.calibration);
  config.camera.corners = options.corners.value_or(config.camera.corners);
  if (options.image && config.camera.calibration.empty()) {
    throw bad_input(codes::kBadCall, "--image needs a calibration.",
                    "Make one with `ttt calibrate`, and give --calibration FILE.");
  }
  if (!options.image && config.sensor != "camera" && (options.calibration || options.corners)) {
    throw bad_input(codes::kBadCall, "--calibration and --corners are for pictures, and this robot has a light sensor.",
                    "Add --image FILE or --sensor camera.");
  }
  if (!config.simulated() && (options.board || !options.faults.empty() || options.real_time)) {
    throw bad_input(codes::kBadCall, "--board, --fault and --real-time are for the simulated robot.",
                    "Leave them out: a real robot reads its own table.");
  }
  const Seed seed = options.seed.value_or(fresh_seed());
  const std::unique_ptr<game::Strategy> strategy = make_strategy(config, &stop_on_signals());
  const auto photograph = options.image ? std::optional(load_photograph(options, config)) : std::nullopt;
  const auto photographed = photograph ? std::optional(photograph->read(config)) : std::nullopt;
  rig::Rig rig(config, seed, stop_on_signals());
  hal::RealClock real_clock;
  std::optional<sim::FaultInjector> injector;
  if (sim::SimulatedRobot* table = rig.simulated()) {
    lay_table(table->plant(), options, photographed);
    if (!options.faults.empty()) arm_faults(injector.emplace(*table, seed), rig, options.faults);
    if (options.real_time) table->world().keep_pace_with(real_clock);
  }

  const controller::TurnResult result =
      rig.play({config, *strategy, seed, photographed}, photograph ? &*photograph : nullptr);
  report(result, rig.simulated(), seed, options.json);
  return result.exit_status();
}

}  // namespace

void add_turn(Command& program) {
  const auto options = std::make_shared<TurnArguments>();
  Command command = program.add("turn", "One press of Run",
                                {"ttt turn --board x../.o./..x --seed 7", "ttt turn --device uno --port /dev/ttyACM0",
                                 "ttt turn --image board.jpg --calibration pieces.json"});
  options->robot.add_all(command);
  options->robot.add_plant(command);
  const Option board = command.text("--board", "B", options->board, "Lay out the simulated table");
  command.text("--image", "FILE", options->image, "Read the board from this photograph").excludes(board);
  command.text("--calibration", "FILE", options->calibration, "For the photograph or the camera, from `ttt calibrate`");
  command.text("--corners", "C", options->corners,
               "The board in the picture: \"x y x y x y x y\", clockwise from the top left");
  command.texts("--fault", "NAME", options->faults,
                "Bring this fault on the simulated robot; `ttt soak --list` names them");
  command.flag("--real-time", options->real_time, "Let the simulated robot take as long as a real one");
  command.seed(options->seed);
  command.json(options->json);
  command.action([options] { return run_turn(*options); });
}

}  // namespace ttt::app
