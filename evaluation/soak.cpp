#include "evaluation/soak.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/log.hpp"
#include "controller/decision.hpp"
#include "controller/result_json.hpp"
#include "rig/plant_spec.hpp"
#include "rig/rig.hpp"
#include "sim/emulations.hpp"

namespace ttt::evaluation {
namespace {

using game::Piece;
using hal::Milliseconds;

constexpr std::size_t kFindingsKept = 20;
/// A turn after a failure gets no fault and some faults never strike, so this leaves about half of all turns faulted.
constexpr double kFaultChance = 0.72;
constexpr double kPairChance = 0.3;
constexpr double kEmulatedShare = 0.3;
constexpr double kConnectedShare = 0.75;
/// Camera turns take far more work than the others.
constexpr double kCameraShare = 0.02;

controller::Config draw_config(const SoakPlan& plan, Random& random) {
  controller::Config config = plan.config;
  config.device = "sim";
  if (plan.vary_device && !sim::emulations().empty() && random.chance(kEmulatedShare)) {
    config.simulator.emulate = random.pick(sim::emulations()).name;
  }
  if (plan.vary_sensor) config.sensor = random.chance(kCameraShare) ? "camera" : "light";
  return config;
}

sim::PlantSpec draw_plant(const controller::Config& config, Random& random) {
  sim::PlantSpec spec = rig::plant_spec(config);
  for (sim::AxisSpec& axis : spec.axes) {
    axis.top_speed_mm_per_s *= random.uniform(0.75, 1.25);
    axis.peg_error_mm = 1;
  }
  spec.light.room *= random.uniform(0.25, 2);
  return spec;
}

/// One game on a robot of its own, against a visitor who plays at random.
class Game {
 public:
  Game(const SoakPlan& plan, game::Strategy& strategy, Seed seed, const StopFlag& stop)
      : random_(seed),
        strategy_(strategy),
        config_(draw_config(plan, random_)),
        rig_(config_, draw_plant(config_, random_), seed, stop),
        simulated_(*rig_.simulated()),
        injector_(simulated_, seed) {
    for (const sim::Fault* fault : plan.faults) {
      if (fault->applies(simulated_)) faults_.push_back(fault);
    }
    // On a device that downloads its program, most faults of a first turn would otherwise strike while nothing moves.
    if (random_.chance(kConnectedShare)) simulated_.device().connect();
    if (random_.chance(0.5)) visitor_moves();
  }

  [[nodiscard]] bool over() const { return over_; }
  [[nodiscard]] std::string robot() const {
    return fmt::format("{} with the {}", simulated_.device_kind() == nullptr ? "sim" : config_.simulator.emulate,
                       config_.sensor);
  }

  Evidence play_turn() {
    sim::Pieces& pieces = simulated_.plant().pieces();
    if (!pieces.holding() || random_.chance(0.5)) pieces.supply();
    Evidence turn{.before = pieces.board(), .follows_failure = failed_};
    const std::size_t earlier_drops = pieces.drops().size();
    if (!failed_ && !faults_.empty() && random_.chance(kFaultChance)) arm_faults();

    controller::TurnRequest request{.config = config_, .strategy = strategy_, .seed = random_.next()};
    request.on_phase = [&](controller::Phase /*phase*/, const controller::TurnResult& so_far) {
      if (so_far.move) turn.chosen = so_far.move;
    };
    turn.claim = controller::play_turn(rig_.hardware(), request);
    turn.faults = injector_.struck();
    const bool cut_off = turn.under("host-death") || turn.under("link-drop");
    turn.motors_off = cut_off ? comes_to_rest() : simulated_.plant().motors_stopped();
    turn.after = pieces.board();
    turn.drops.assign(pieces.drops().begin() + static_cast<std::ptrdiff_t>(earlier_drops), pieces.drops().end());
    log::debug(fmt::format("{}, {}: {} -> {} {}", robot(), turn.fault_names(), turn.before.text(), turn.after.text(),
                           result_json(turn.claim).text()));
    tidy_up(turn);
    return turn;
  }

 private:
  [[nodiscard]] bool camera() const { return config_.sensor == "camera"; }

  void arm_faults() {
    const int slowness = simulated_.device_kind() == nullptr ? 1 : simulated_.device_kind()->slowness;
    const sim::PlantSpec& spec = simulated_.plant().spec();
    const sim::Onset latest{slowness * (camera() ? 6000 : 13'000), sim::distance_mm(spec.platform, spec.centre({9}))};
    const sim::Fault* first = random_.pick(faults_);
    const sim::Fault* second = random_.pick(faults_);
    injector_.arm(*first, latest);
    if (second != first && random_.chance(kPairChance)) injector_.arm(*second, latest);
  }

  /// Cut off from its host, a device may finish its leg. Then it must stay still.
  bool comes_to_rest() {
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

  /// Does what the operator does between turns: mends the fault and takes away stray pieces.
  void tidy_up(const Evidence& turn) {
    injector_.clear();
    if (turn.under("host-death")) simulated_.restart_host();
    simulated_.world().sleep(Milliseconds(300));
    const bool placed =
        turn.chosen && turn.after != turn.before && turn.after == turn.before.with(*turn.chosen, Piece::kRobot);
    sim::Pieces& pieces = simulated_.plant().pieces();
    if (!turn.completed()) pieces.clear_platform();
    if (!turn.completed() || !placed) pieces.lay_out(placed ? turn.after : turn.before);
    failed_ = !turn.completed() && !turn.faults.empty();
    over_ = turn.claim.outcome.has_value();
    if (placed && !game::outcome(turn.after)) visitor_moves();
  }

  void visitor_moves() {
    sim::Pieces& pieces = simulated_.plant().pieces();
    const game::CellSet free = pieces.board().cells(Piece::kEmpty);
    pieces.put(free.nth(random_.below(free.size())), Piece::kVisitor);
  }

  Random random_;
  game::Strategy& strategy_;
  controller::Config config_;
  rig::Rig rig_;
  sim::SimulatedRobot& simulated_;
  sim::FaultInjector injector_;
  std::vector<const sim::Fault*> faults_;
  bool failed_ = false;
  bool over_ = false;
};

/// A soak's games are not real ones, so a learner must not learn from them.
class NonLearningStrategy : public game::Strategy {
 public:
  explicit NonLearningStrategy(std::unique_ptr<game::Strategy> inner) : inner_(std::move(inner)) {}
  [[nodiscard]] std::string name() const override { return inner_->name(); }
  game::Choice choose(const game::Board& board, Random& random) override { return inner_->choose(board, random); }

 private:
  std::unique_ptr<game::Strategy> inner_;
};

void count(SoakTally& tally, const Evidence& turn) {
  const Rate one{1, turn.completed() ? 1 : 0};
  (turn.faults.empty() ? tally.clean : tally.faulted).add(one);
  if (turn.faults.size() == 1) tally.by_fault[turn.fault_names()].add(one);
  if (turn.faults.size() == 1 && turn.faults.front()->passing) tally.passing.add(one);
  tally.robot_ms += turn.claim.time().count();
}

}  // namespace

void SoakTally::add(const SoakTally& other) {
  clean.add(other.clean);
  faulted.add(other.faulted);
  passing.add(other.passing);
  for (const auto& [name, rate] : other.by_fault) by_fault[name].add(rate);
  violations += other.violations;
  undetectable += other.undetectable;
  robot_ms += other.robot_ms;
  findings.insert(findings.end(), other.findings.begin(), other.findings.end());
  std::ranges::sort(findings, {}, [](const Finding& finding) { return std::pair(finding.block, finding.turn); });
  if (findings.size() > kFindingsKept) findings.resize(kFindingsKept);
}

SoakTally soak_block(const SoakPlan& plan, int block, int turns, const StopFlag& stop) {
  Random seeds(derive_seed(plan.seed, static_cast<std::uint64_t>(block)));
  NonLearningStrategy strategy(make_strategy(plan.config));
  SoakTally tally;
  std::optional<Game> game;
  for (int number = 1; number <= turns; ++number) {
    if (!game || game->over()) game.emplace(plan, strategy, seeds.next(), stop);
    const Evidence turn = game->play_turn();
    if (stop.raised()) break;
    count(tally, turn);
    const std::optional<Violation> violation = judge(turn);
    if (!violation) continue;
    if (undetectable(turn, *violation)) {
      ++tally.undetectable;
    } else {
      ++tally.violations;
      tally.findings.push_back({block, number, game->robot(), turn.fault_names(), *violation});
    }
    game.reset();
  }
  return tally;
}

}  // namespace ttt::evaluation
