#include "evaluation/soak_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/log.hpp"
#include "base/text.hpp"
#include "controller/error_codes.hpp"
#include "controller/result_json.hpp"
#include "evaluation/hands.hpp"
#include "rig/device_choice.hpp"
#include "rig/plant_spec.hpp"

namespace ttt::evaluation {
namespace {

using game::Piece;
using hal::Milliseconds;

/// A turn after a failure gets no fault and some faults never strike, so this leaves about half of all turns faulted.
constexpr double kFaultChance = 0.72;
constexpr double kPairChance = 0.3;
constexpr double kEmulatedShare = 0.3;
constexpr double kConnectedShare = 0.75;
/// Camera turns take far more work than the others.
constexpr double kCameraShare = 0.02;
/// A head that stands further than this from its neutral place, on either axis, is not on it.
constexpr double kOnNeutralMm = 4;

sim::PlantSpec vary_plant(const SoakPlan& plan, Random& random) {
  if (plan.plant) {
    sim::PlantSpec spec = *plan.plant;
    const double battery = random.uniform(0.85, 1.1);
    for (sim::AxisSpec& axis : spec.axes) axis.top_speed_mm_per_s *= battery;
    spec.stroke_ms /= battery;
    return spec;
  }
  sim::PlantSpec spec = rig::plant_spec(plan.config);
  for (sim::AxisSpec& axis : spec.axes) {
    axis.top_speed_mm_per_s *= random.uniform(0.75, 1.25);
    axis.peg_error_mm = 1;
  }
  spec.light.room *= random.uniform(0.25, 2);
  return spec;
}

bool lies_askew_on_platform(const sim::Plant& plant) {
  return std::ranges::any_of(plant.pieces().lying(), [&](const sim::LoosePiece& piece) {
    return piece.on_platform && sim::distance_mm(piece.centre, plant.spec().platform) > kGoodDropMm;
  });
}

}  // namespace

controller::Config draw_config(const SoakPlan& plan, Random& random) {
  controller::Config config = plan.config;
  config.device = "sim";
  const std::vector<std::string> emulations = rig::suitable_emulations(config);
  if (plan.vary_device && !emulations.empty() && random.chance(kEmulatedShare)) {
    config.simulator.emulate = random.pick(emulations);
  }
  if (plan.vary_sensor) config.sensor = random.chance(kCameraShare) ? "camera" : "light";
  return config;
}

std::string device_and_sensor(const controller::Config& config) {
  const bool built_in = lower(config.simulator.emulate) == "none";
  return fmt::format("{} with the {}", built_in ? "sim" : config.simulator.emulate, config.sensor);
}

SoakGame::SoakGame(const SoakPlan& plan, game::Strategy& strategy, Seed seed, const StopFlag& stop)
    : plan_(plan),
      stop_(stop),
      random_(seed),
      strategy_(strategy),
      config_(draw_config(plan, random_)),
      rig_(config_, vary_plant(plan, random_), seed, stop),
      simulated_(*rig_.simulated()),
      injector_(simulated_, seed) {
  for (const sim::Fault* fault : plan.faults) {
    if (fault->applies(simulated_)) faults_.push_back(fault);
  }
  // On a device that downloads its program, most faults of a first turn would otherwise strike while nothing moves.
  if (random_.chance(kConnectedShare)) simulated_.device().connect();
  if (random_.chance(0.5)) visitor_moves();
}

Evidence SoakGame::play_turn() {
  sim::Plant& plant = simulated_.plant();
  sim::Pieces& pieces = plant.pieces();
  if (!pieces.holding() || random_.chance(0.5)) pieces.supply();
  Evidence turn{.before = pieces.board(), .follows_failure = failed_ && lingering_ == nullptr};
  const std::size_t earlier_drops = pieces.drops().size();
  plant.clear_collisions();
  turn.began_shut = plant.jaws() < 0.5;
  if (!failed_ && lingering_ == nullptr && !faults_.empty() && random_.chance(kFaultChance)) arm_faults();

  controller::TurnRequest request{.config = config_, .strategy = strategy_, .seed = random_.next()};
  request.on_phase = [&](controller::Phase phase, const controller::TurnResult& so_far) {
    if (so_far.move) turn.chosen = so_far.move;
    if (phase > controller::Phase::kScan && !turn.faults_by_end_of_scan)
      turn.faults_by_end_of_scan = injector_.struck().size();
  };
  turn.claim = controller::play_turn(rig_.hardware(), request);
  turn.failed_as_foretold = std::ranges::find(plan_.unmended, turn.claim.code.name()) != plan_.unmended.end();
  gather(turn, earlier_drops);
  log::debug(fmt::format("{}, {}: {} -> {} {}", robot(), turn.fault_names(), turn.before.text(), turn.after.text(),
                         result_json(turn.claim).text()));
  tidy_up(turn);
  return turn;
}

void SoakGame::gather(Evidence& turn, std::size_t earlier_drops) {
  const sim::Plant& plant = simulated_.plant();
  turn.faults = injector_.struck();
  if (lingering_ != nullptr) turn.faults.push_back(lingering_);
  const bool cut_off = turn.under("host-death") || turn.under("link-drop");
  turn.motors_off = cut_off ? comes_to_rest() : plant.motors_stopped();
  // A fault that was still armed may have struck during that wait.
  if (cut_off && lingering_ == nullptr) turn.faults = injector_.struck();
  turn.fell = plant.fallen();
  turn.collisions = plant.collisions();
  turn.after = plant.pieces().board();
  const std::vector<sim::Drop>& drops = plant.pieces().drops();
  turn.drops.assign(drops.begin() + static_cast<std::ptrdiff_t>(earlier_drops), drops.end());

  const sim::Point platform = plant.spec().platform;
  for (const sim::Drop& drop : turn.drops) {
    const bool put_back = std::abs(drop.landed.x - platform.x) <= sim::kPlatformMm.x / 2 &&
                          std::abs(drop.landed.y - platform.y) <= sim::kPlatformMm.y / 2;
    if (turn.chosen && drop.released && !put_back)
      turn.drop_errors_mm.push_back(sim::distance_mm(drop.landed, plant.spec().centre(*turn.chosen)));
  }
}

void SoakGame::arm_faults() {
  const sim::PlantSpec& spec = simulated_.plant().spec();
  sim::Onset latest{static_cast<int>(plan_.turn_lengths->of(config_, plan_.plant, stop_).count()), 0};
  for (const game::Cell cell : game::kCells)
    latest.carried_mm = std::max(latest.carried_mm, sim::distance_mm(spec.platform, spec.centre(cell)));
  const sim::Fault* first = random_.pick(faults_);
  const sim::Fault* second = random_.pick(faults_);
  injector_.arm(*first, latest);
  if (second != first && random_.chance(kPairChance)) injector_.arm(*second, latest);
}

/// Cut off from its host, a device may finish its leg. Then it must stay still.
bool SoakGame::comes_to_rest() {
  constexpr Milliseconds kLongestLeg{30'000};
  constexpr Milliseconds kStill{1000};
  sim::World& world = simulated_.world();
  Milliseconds last_driven = world.now();
  for (const Milliseconds end = world.now() + kLongestLeg; world.now() < end; world.sleep(Milliseconds(10))) {
    if (!simulated_.plant().motors_stopped()) last_driven = world.now();
    if (world.now() - last_driven >= kStill) return true;
  }
  return false;
}

/// Does what the operator does between turns: mends the fault, sees to the head and takes away stray pieces.
void SoakGame::tidy_up(const Evidence& turn) {
  injector_.clear();
  if (turn.under("host-death")) simulated_.restart_host();
  simulated_.world().sleep(Milliseconds(300));
  see_to_head(turn);
  const bool placed =
      turn.chosen && turn.after != turn.before && turn.after == turn.before.with(*turn.chosen, Piece::kRobot);
  sim::Pieces& pieces = simulated_.plant().pieces();
  if (!turn.completed()) pieces.clear_platform();
  if (lingering_ == nullptr && turn.under("second-piece") && turn.faults.size() > 1 &&
      lies_askew_on_platform(simulated_.plant()))
    lingering_ = &sim::find_fault("second-piece");
  if (!turn.completed() || !placed) pieces.lay_out(placed ? turn.after : turn.before);
  failed_ = !turn.completed() && !turn.faults.empty();
  // This refusal asks the operator to clear the board if the robot has ended the game.
  const bool told_to_clear = turn.claim.code == codes::kSidesAlikeInShadow && game::outcome(turn.after);
  over_ = turn.claim.outcome.has_value() || turn.fell || told_to_clear;
  if (placed && !game::outcome(turn.after)) visitor_moves();
}

void SoakGame::see_to_head(const Evidence& turn) {
  sim::Plant& plant = simulated_.plant();
  const sim::PlantSpec& spec = plant.spec();
  lingering_ = nullptr;
  empty_pliers_if_asked(turn.claim, plant);
  if (put_back_if_asked(turn.claim, plant, random_)) {
    simulated_.world().sleep(Milliseconds(300));
    return;
  }
  const sim::Point grip = plant.grip_point();
  const bool astray = std::max(std::abs(grip.x - spec.start.x), std::abs(grip.y - spec.start.y)) > kOnNeutralMm;
  if (has_open_rails(spec) && astray) lingering_ = turn.hand_on_head();
}

void SoakGame::visitor_moves() {
  sim::Pieces& pieces = simulated_.plant().pieces();
  const game::CellSet free = pieces.board().cells(Piece::kEmpty);
  pieces.put(free.nth(random_.below(free.size())), Piece::kVisitor);
}

}  // namespace ttt::evaluation
