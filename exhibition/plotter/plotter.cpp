#include "exhibition/plotter/plotter.hpp"

#include <fmt/core.h>

#include <ctime>

#include "base/text.hpp"
#include "controller/narration.hpp"
#include "rig/plant_spec.hpp"

namespace ttt::exhibition {
namespace {

using controller::Phase;
using controller::Status;
using controller::TurnResult;

constexpr int kMostTurns = std::numeric_limits<int>::max() / 2;
constexpr int kLongestJogPegs = 100;

JsonObject fault_json(std::string_view code, std::string_view message) {
  return JsonObject().set("code", code).set("message", message).set("unix_s", std::time(nullptr));
}

}  // namespace

Plotter::Plotter(const controller::Config& config, PlotterOptions options, const StopFlag& stop)
    : options_(std::move(options)),
      camera_(config, options_.calibration_file),
      rig_(camera_.rig_config(), options_.seed, stop),
      spec_(rig::plant_spec(config)),
      link_(rig_, stop) {
  if (sim::Table* table = rig_.table()) {
    simulator_.emplace(*table, config.sensor == "camera", options_.speed, options_.seed);
    simulator_->film([this] { draw(); });
    expected_ = {game::Board()};
  } else {
    estimator_.emplace(rig_.config().machine, spec_, [this](const Pose& pose) { stage_->animate(to_json(pose)); });
    link_.tell(*estimator_);
  }
}

void Plotter::draw() {
  if (stage_ == nullptr || !simulator_) return;
  if (std::exchange(pieces_shown_, simulator_->pieces_lying()) != simulator_->pieces_lying()) stage_->show();
  stage_->animate(to_json(simulator_->pose()));
}

std::optional<Order> Plotter::attend(Stage& stage) {
  stage_ = &stage;
  const std::string before = link_.json().text();
  const bool pressed = link_.attend();
  if (link_.json().text() != before) stage.show();
  return pressed ? std::optional(Order{"run"}) : std::nullopt;
}

void Plotter::carry_out(const Order& order, Stage& stage) {
  stage_ = &stage;
  if (order.name == "run") {
    run();
  } else if (order.name == "accept") {
    expected_ = {};
    last_.reset();
  } else if (order.name == "home") {
    home();
  } else if (order.name == "jog") {
    jog(order.fields);
  } else if (order.name == "pliers") {
    by_hand([open = order.fields.flag("open")](motion::Trolley& head) { open ? head.open() : head.close(); });
  } else if (order.name == "snap") {
    camera_.snap(rig_);
  } else if (order.name == "calibrate") {
    camera_.calibrate(rig_, order.fields);
  } else if (!simulator_ || !simulator_->carry_out(order)) {
    throw unknown_order(order);
  }
  draw();
}

void Plotter::run() {
  const controller::Hardware bare = camera_.hardware(rig_);
  jogger_.reset();
  turn_ = Turn{expected_};
  ++turns_;
  stage_->begin();
  simulator_ ? simulator_->prepare_turn() : estimator_->start_turn();

  controller::TurnRequest request{
      .config = camera_.config(), .strategy = stage_->strategy(), .seed = stage_->next_seed()};
  request.on_phase = [this](Phase phase, const TurnResult& so_far) { enter(phase, so_far); };
  request.expected = expected_;
  TurnResult result;
  try {
    result = rig_.play({link_, bare.clock, bare.camera, bare.calibration}, request);
  } catch (const std::exception& error) {
    result.fail(fault("internal", fmt::format("The turn ended with an unexpected error: {}.", error.what()),
                      "Press Run again, and please report it."));
  }
  keep_books(result);
  note(result);
  turn_.reset();

  static_cast<void>(link_.attend());  // Forgets a press of the button between two legs.
  if (simulator_ && result.code.empty()) simulator_->supply();
  if (options_.on_turn) options_.on_turn(result);
}

void Plotter::enter(Phase phase, const TurnResult& so_far) {
  turn_->phase = phase;
  if (phase == Phase::kDrop) turn_->dropping = so_far.move;
  if (simulator_) simulator_->set_scanning(phase == Phase::kScan);
  keep_books(so_far);
  if (phase == Phase::kPark) note(so_far);  // The visitor reads the verdict while the head points and parks.
  // Saved before the pliers open, so that the referee knows of the piece even if the program dies meanwhile.
  if (phase >= Phase::kChoose) stage_->save();
  stage_->show();
}

void Plotter::keep_books(const TurnResult& so_far) {
  if (turn_->so_far.status == Status::kMoved) return;  // A fault on the way home does not take the move back.
  turn_->so_far = so_far;
  if (!so_far.reading) return;
  expected_ = controller::expect_next(turn_->before, so_far, turn_->dropping);
  board_ = so_far.status == Status::kMoved ? board_after(so_far) : so_far.reading->text();

  const std::optional<game::Board> seen = so_far.reading->board();
  if (seen && !game::outcome(*seen) && !controller::find_objection(turn_->before, *seen)) counted_ = false;
  if (so_far.outcome && !std::exchange(counted_, true)) stage_->count(*so_far.outcome);
}

void Plotter::note(const TurnResult& result) {
  last_ = to_json(result, rig_.config().light).set("number", turns_);
  if (result.status == Status::kFault && result.code != "stopped")
    last_fault_ = fault_json(result.code, result.message);
}

void Plotter::by_hand(const std::function<void(motion::Trolley&)>& orders) {
  stage_->begin();
  const motion::Machine& machine = rig_.config().machine;
  try {
    if (!jogger_) {
      jogger_.emplace(link_, rig_.hardware().clock, machine, motion::Procedure::kQuick);
      jogger_->connect();
      jogger_->go(machine.layout.neutral);
    }
    orders(*jogger_);
    jogger_->run();
  } catch (const Error& error) {
    link_.stop();
    jogger_.reset();
    if (error.code() != "stopped") last_fault_ = fault_json(error.code(), error.what());
  }
}

void Plotter::home() {
  jogger_.reset();
  by_hand([](motion::Trolley& /*head*/) {});
}

void Plotter::jog(const Fields& fields) {
  const motion::Machine& machine = rig_.config().machine;
  const motion::Station from = jogger_ ? jogger_->destination() : machine.layout.neutral;
  const auto target = [&](hal::Motor axis) {
    const std::string key = lower(hal::axis_name(axis));
    const int peg = from.along(axis) + (fields.has(key) ? fields.whole(key, -kLongestJogPegs, kLongestJogPegs) : 0);
    if (peg >= 0 && peg < machine.axes[axis].pegs) return peg;
    throw refusal("end_of_rail", fmt::format("The {} axis has no peg {}.", hal::axis_name(axis), peg),
                  "Jog the other way.");
  };
  by_hand([to = motion::Station{target(hal::kX), target(hal::kY)}](motion::Trolley& head) { head.go(to); });
}

void Plotter::describe(JsonObject& state) {
  std::optional<JsonObject> turn;
  if (turn_) {
    const TurnResult& so_far = turn_->so_far;
    turn.emplace().set("phase", controller::name(turn_->phase)).set("rule", so_far.rule);
    turn->set("board", so_far.reading ? std::optional(so_far.reading->text()) : std::nullopt);
    turn->set("move", so_far.move ? std::optional(so_far.move->number) : std::nullopt);
  }
  std::optional<std::vector<int>> pegs;
  if (jogger_ && jogger_->position()) pegs = {jogger_->position()->x, jogger_->position()->y};

  state.set("simulated", simulator_.has_value()).set("sensor", camera_.config().sensor).set("link", link_.json());
  state.set("turns", turns_).set("turn", turn).set("last", last_).set("last_fault", last_fault_).set("board", board_);
  state.set("expected", expected_.last ? std::optional(expected_.last->text()) : std::nullopt);
  state.set("robot_to_move", expected_.robot_to_move).set("head_pegs", pegs).set("geometry", geometry(spec_));
  if (simulator_) simulator_->describe(state);
}

void Plotter::remember(JsonObject& saved) {
  saved.set("expected", expected_.text()).set("counted", counted_).set("turns", turns_);
  if (simulator_) saved.set("table", simulator_->board().text());
}

void Plotter::recall(const Fields& saved) {
  const auto expected = controller::Expectation::parse(saved.text("expected"));
  if (!expected) throw bad_input("bad_field", "The field \"expected\" is not the referee's.", "");
  const game::Board table = saved.has("table") ? game::Board::parse(saved.text("table")) : game::Board();
  turns_ = saved.whole("turns", 0, kMostTurns);
  counted_ = saved.flag("counted");
  expected_ = *expected;
  board_ = expected_.last.value_or(game::Board()).text();
  if (simulator_) simulator_->lay_out(table);
}

}  // namespace ttt::exhibition
