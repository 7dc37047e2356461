#include "exhibition/plotter/plotter.hpp"

#include <limits>

#include "base/error_codes.hpp"
#include "controller/checkup/plotter.hpp"
#include "exhibition/error_codes.hpp"
#include "exhibition/plotter/staff_member.hpp"
#include "exhibition/plotter/trial_look.hpp"

namespace ttt::exhibition {
namespace {

std::unique_ptr<Simulator> make_simulator(rig::Rig& rig, const PlotterOptions& options) {
  if (rig.simulated() == nullptr) return nullptr;
  return std::make_unique<Simulator>(*rig.simulated(), options.speed, options.seed);
}

/// Throws `stopped` unless the operator agrees that a real robot may move.
void await_clear_table(Person& person) {
  person.advise(
      "The robot will run to both ends of each rail. Clear the board, put the two reference pieces in their places "
      "and a robot's piece on the platform, empty the pliers, and keep hands off.");
  const std::optional<std::string> answer = person.ask("Press Enter when it is ready.");
  if (!answer || *answer == "n" || *answer == "no" || *answer == "q") {
    throw fault(codes::kStopped, "Nobody said that the table is ready.", "");
  }
}

/// Says what the robot is at work on, until the end of the scope.
class AtWork {
 public:
  AtWork(Work& work, Work now) : work_(work) { work_ = now; }
  AtWork(const AtWork&) = delete;
  AtWork& operator=(const AtWork&) = delete;
  ~AtWork() { work_ = Work::kNone; }

 private:
  Work& work_;
};

}  // namespace

Plotter::Plotter(const controller::Config& config, PlotterOptions options, const StopFlag& stop)
    : options_(std::move(options)),
      camera_(config, options_.calibration_file),
      rig_(camera_.rig_config(), options_.seed, stop),
      link_(rig_, stop),
      simulator_(make_simulator(rig_, options_)),
      animation_(rig_.config().mechanisms.chosen(), rig_.config().sensor == "light", simulator_.get(), link_,
                 [this] { return turn_runner_.dropping(); }),
      game_(simulator_ ? controller::Expectation{game::Board()} : controller::Expectation()),
      turn_runner_(rig_, simulator_.get(), game_),
      jogger_(link_, rig_.hardware().clock, rig_.config().mechanisms.chosen()) {}

controller::Hardware Plotter::watched_hardware() {
  const controller::Hardware bare = camera_.hardware(rig_);
  return {link_, bare.clock, bare.camera, bare.calibration};
}

std::optional<Instruction> Plotter::poll(ExhibitHost& host) {
  animation_.show_on(host);
  const std::string before = link_.json().text();
  const bool pressed = link_.poll();
  faults_.follow_link(link_.trouble());
  count_breakdowns(host);
  const bool strategy_replaced = faults_.stands(FaultRecord::Part::kStrategy) && &host.strategy() != last_strategy_;
  if (strategy_replaced) faults_.clear(FaultRecord::Part::kStrategy);
  if (strategy_replaced || link_.json().text() != before) host.show();
  return pressed ? std::optional(Instruction{"run"}) : std::nullopt;
}

void Plotter::count_breakdowns(ExhibitHost& host) {
  for (const ErrorCode& code : faults_.take_breakdowns()) host.count_fault(code);
}

void Plotter::carry_out(const Instruction& instruction, ExhibitHost& host) {
  animation_.show_on(host);
  if (instruction.name == "run") {
    run(host);
  } else if (instruction.name == "accept") {
    game_.accept_any_board();
    turn_runner_.forget_last_result();
  } else if (instruction.name == "home" || instruction.name == "jog" || instruction.name == "pliers") {
    steer(instruction, host);
  } else if (!camera_.carry_out(instruction, rig_) && !simulate(instruction, host)) {
    throw unknown_instruction(instruction);
  }
  count_breakdowns(host);
  animation_.draw();
}

void Plotter::run(ExhibitHost& host) {
  const controller::Hardware hardware = watched_hardware();
  const AtWork at_work(work_, Work::kTurn);
  jogger_.forget_position();
  animation_.start_turn();
  last_strategy_ = &host.strategy();
  const auto [result, dropping] = turn_runner_.run(hardware, camera_.config(), host);

  link_.check_after_turn(result.sound);
  if (result.status == controller::Status::kRefused) host.count_refusal(result.code);
  faults_.follow_link(link_.trouble());
  faults_.follow_turn(result, dropping);
  if (simulator_) simulator_->end_turn(result);
  if (options_.on_turn) options_.on_turn(result);
}

void Plotter::steer(const Instruction& instruction, ExhibitHost& host) {
  const AtWork at_work(work_, Work::kSteering);
  std::optional<Error> failure;
  if (instruction.name == "home") {
    if (faults_.stands(FaultRecord::Part::kHeadAndEyes) && !look_again(host)) return;
    failure = jogger_.home(host);
  } else if (instruction.name == "jog") {
    failure = jogger_.jog(instruction.fields, host);
  } else {
    failure = jogger_.set_pliers(instruction.fields.flag("open"), host);
  }
  turn_runner_.outdate_result_unless_foul();
  faults_.follow_link(link_.trouble());
  if (failure) faults_.note(FaultRecord::Part::kHeadAndEyes, *failure);
}

bool Plotter::look_again(ExhibitHost& host) {
  if (camera_.missing_calibration(rig_)) return true;
  host.begin();
  jogger_.forget_position();
  animation_.start_turn();
  const controller::TurnResult look = take_trial_look(watched_hardware(), camera_.config());
  turn_runner_.outdate_result_unless_foul();
  faults_.follow_link(link_.trouble());
  faults_.follow_turn(look, std::nullopt);
  return look.status != controller::Status::kFault;
}

bool Plotter::simulate(const Instruction& instruction, ExhibitHost& host) {
  if (!simulator_) return false;
  const game::Board before = simulator_->board();
  if (!simulator_->carry_out(instruction)) return false;
  if (instruction.name == "mend" || instruction.name == "fault") {
    // Both undo whatever was wrong with the simulated robot.
    if (faults_.stands(FaultRecord::Part::kHeadAndEyes)) turn_runner_.outdate_result_unless_foul();
    faults_.clear(FaultRecord::Part::kHeadAndEyes);
    faults_.clear(FaultRecord::Part::kPliers);
    link_.retry();
    faults_.follow_link(link_.trouble());
  } else if (simulator_->board() == game::Board()) {
    game_.count_unseen_end(before, host);
    turn_runner_.outdate_result();
  }
  game_.follow_hand(simulator_->board());
  return true;
}

void Plotter::examine(Checkup& checkup, ExhibitHost& host, const StopFlag& /*stop*/) {
  animation_.show_on(host);
  const controller::Hardware hardware = watched_hardware();
  const AtWork at_work(work_, Work::kCheck);
  host.show();
  jogger_.forget_position();
  turn_runner_.outdate_result_unless_foul();
  // The robot's findings are kept apart, because a full disk is no fault of the head.
  std::vector<Finding> findings;
  const auto checks = [&](Person& person) {
    StaffMember staff(person);
    Checkup own(staff);
    controller::examine_plotter(own, hardware, camera_.config());
    findings = own.findings();
  };
  if (simulator_) {
    simulator_->examine(checkup.person(), checks);
  } else {
    await_clear_table(checkup.person());
    game_.assume_cleared();
    checks(checkup.person());
  }
  faults_.follow_link(link_.trouble());
  faults_.follow_check(findings);
  count_breakdowns(host);
}

std::optional<FaultRecord::Fault> Plotter::standing_fault() {
  if (const FaultRecord::Fault* const fault = faults_.first()) return *fault;
  const std::optional<Error> missing = camera_.missing_calibration(rig_);
  return missing ? std::optional(FaultRecord::Fault{*missing}) : std::nullopt;
}

std::optional<Error> Plotter::trouble() {
  if (connecting() && faults_.first() == nullptr) {
    return refusal(codes::kConnecting, "The robot has not answered yet.", "Wait for up to a minute.");
  }
  const std::optional<FaultRecord::Fault> fault = standing_fault();
  return fault ? std::optional(fault->error) : std::nullopt;
}

std::optional<game::Board> Plotter::known_board() { return simulator_ ? simulator_->board() : game_.last_seen(); }

std::string Plotter::situation(bool idle) {
  situation_ = situation_of({.work = work_,
                             .connecting = connecting(),
                             .link_down = faults_.stands(FaultRecord::Part::kLink),
                             .idle = idle,
                             .fault = standing_fault(),
                             .result = turn_runner_.result(),
                             .touched = turn_runner_.touched(),
                             .board = known_board(),
                             .expected = game_.expected(),
                             .counted = game_.counted()});
  return std::string(situation_.name);
}

void Plotter::describe(JsonObject& state) {
  const std::optional<game::Board> board = known_board();
  state.set("situation_details", situation_.details()).set("may_accept", !board || game::is_possible(*board));
  state.set("simulated", simulator_ != nullptr).set("sensor", camera_.config().sensor).set("link", link_.json());
  turn_runner_.describe(state);
  faults_.describe(state);
  game_.describe(state);
  jogger_.describe(state);
  animation_.describe(state);
  if (simulator_) simulator_->describe(state);
}

void Plotter::remember(JsonObject& saved) {
  game_.remember(saved);
  saved.set("turns", turn_runner_.turns());
  // A simulated robot is built anew at each start, and so without its faults.
  if (!simulator_) return faults_.remember(saved);
  saved.set("table", simulator_->board().text());
}

void Plotter::recall(const JsonValue& saved) {
  constexpr int kMostTurns = std::numeric_limits<int>::max() / 2;
  // Everything is read before anything is changed, since any field may be damaged.
  const GameTracker game = GameTracker::recall(saved);
  const FaultRecord faults = FaultRecord::recall(saved);
  const game::Board table = saved.has("table") ? game::Board::parse(saved.text("table")) : game::Board();
  turn_runner_.set_turns(saved.whole("turns", 0, kMostTurns));
  game_ = game;
  faults_ = faults;
  if (!simulator_) return;
  simulator_->lay_out(table);
  game_.follow_hand(table);
}

}  // namespace ttt::exhibition
