#include "exhibition/plotter/plotter.hpp"

#include <limits>

#include "controller/checkup/plotter.hpp"

namespace ttt::exhibition {
namespace {

std::unique_ptr<Simulator> make_simulator(rig::Rig& rig, const PlotterOptions& options) {
  if (rig.simulated() == nullptr) return nullptr;
  return std::make_unique<Simulator>(*rig.simulated(), options.speed, options.seed);
}

}  // namespace

Plotter::Plotter(const controller::Config& config, PlotterOptions options, const StopFlag& stop)
    : options_(std::move(options)),
      camera_(config, options_.calibration_file),
      rig_(camera_.rig_config(), options_.seed, stop),
      link_(rig_, stop),
      simulator_(make_simulator(rig_, options_)),
      animation_(rig_.config().mechanisms.chosen(), rig_.config().sensor == "light", simulator_.get(), link_),
      game_(simulator_ ? controller::Expectation{game::Board()} : controller::Expectation()),
      turn_runner_(rig_, simulator_.get(), game_, last_fault_),
      jogger_(link_, rig_.hardware().clock, rig_.config().mechanisms.chosen(), last_fault_) {}

std::optional<Instruction> Plotter::poll(ExhibitHost& host) {
  animation_.show_on(host);
  const std::string before = link_.json().text();
  const bool pressed = link_.poll();
  if (link_.json().text() != before) host.show();
  return pressed ? std::optional(Instruction{"run"}) : std::nullopt;
}

void Plotter::carry_out(const Instruction& instruction, ExhibitHost& host) {
  animation_.show_on(host);
  if (instruction.name == "run") {
    run(host);
  } else if (instruction.name == "accept") {
    game_.accept_any_board();
    turn_runner_.forget_last_result();
  } else if (instruction.name == "home") {
    jogger_.home(host);
  } else if (instruction.name == "jog") {
    jogger_.jog(instruction.fields, host);
  } else if (instruction.name == "pliers") {
    jogger_.set_pliers(instruction.fields.flag("open"), host);
  } else if (!camera_.carry_out(instruction, rig_) && (!simulator_ || !simulator_->carry_out(instruction))) {
    throw unknown_instruction(instruction);
  }
  animation_.draw();
}

void Plotter::run(ExhibitHost& host) {
  const controller::Hardware bare = camera_.hardware(rig_);
  jogger_.forget_position();
  animation_.start_turn();
  const controller::TurnResult result =
      turn_runner_.run({link_, bare.clock, bare.camera, bare.calibration}, camera_.config(), host);

  static_cast<void>(link_.poll());  // This forgets any press of the button that came during the turn.
  if (simulator_) simulator_->end_turn(result);
  if (options_.on_turn) options_.on_turn(result);
}

void Plotter::examine(Checkup& checkup, ExhibitHost& /*host*/, const StopFlag& /*stop*/) {
  const controller::Hardware bare = camera_.hardware(rig_);
  jogger_.forget_position();
  controller::examine_plotter(checkup, {link_, bare.clock, bare.camera, bare.calibration}, camera_.config());
}

void Plotter::describe(JsonObject& state) {
  state.set("simulated", simulator_ != nullptr).set("sensor", camera_.config().sensor).set("link", link_.json());
  turn_runner_.describe(state);
  state.set("last_fault", last_fault_.json());
  game_.describe(state);
  jogger_.describe(state);
  animation_.describe(state);
  if (simulator_) simulator_->describe(state);
}

void Plotter::remember(JsonObject& saved) {
  game_.remember(saved);
  saved.set("turns", turn_runner_.turns());
  if (simulator_) saved.set("table", simulator_->board().text());
}

void Plotter::recall(const JsonValue& saved) {
  constexpr int kMostTurns = std::numeric_limits<int>::max() / 2;
  // Everything is read before anything is changed, since any field may be damaged.
  const GameTracker game = GameTracker::recall(saved);
  const game::Board table = saved.has("table") ? game::Board::parse(saved.text("table")) : game::Board();
  turn_runner_.set_turns(saved.whole("turns", 0, kMostTurns));
  game_ = game;
  if (simulator_) simulator_->lay_out(table);
}

}  // namespace ttt::exhibition
