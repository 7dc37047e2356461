#include "exhibition/plotter/turn_runner.hpp"

#include <fmt/core.h>

#include "controller/result_json.hpp"
#include "exhibition/error_codes.hpp"
#include "exhibition/plotter/fault_record.hpp"

namespace ttt::exhibition {

using controller::Phase;
using controller::Status;
using controller::TurnResult;

TurnRunner::Turn TurnRunner::run(const controller::Hardware& hardware, const controller::Config& config,
                                 ExhibitHost& host) {
  turn_ = TurnInProgress{game_.expected()};
  ++turns_;
  outdate_result();
  host.begin();
  if (simulator_ != nullptr) simulator_->prepare_turn();

  controller::TurnRequest request{.config = config, .strategy = host.strategy(), .seed = host.next_seed()};
  request.on_phase = [&](Phase phase, const TurnResult& so_far) { enter(phase, so_far, host); };
  request.expected = game_.expected();
  TurnResult result;
  try {
    result = rig_.play(hardware, request);
  } catch (const std::exception& error) {
    result.fail(fault(codes::kInternal, fmt::format("The turn ended with an unexpected error: {}.", error.what()),
                      "Press Run again, and please report it."));
  }
  update_game(result, host);
  publish(result);
  return {result, std::exchange(turn_, std::nullopt)->dropping};
}

std::optional<game::Cell> TurnRunner::dropping() const {
  return turn_ && turn_->phase == Phase::kDrop ? turn_->dropping : std::nullopt;
}

void TurnRunner::outdate_result_unless_foul() {
  if (result_ && !is_foul(*result_)) outdate_result();
}

void TurnRunner::forget_last_result() {
  outdate_result();
  last_.reset();
}

void TurnRunner::enter(Phase phase, const TurnResult& so_far, ExhibitHost& host) {
  turn_->phase = phase;
  if (phase == Phase::kDrop) turn_->dropping = so_far.move;
  if (simulator_ != nullptr) simulator_->set_scanning(phase == Phase::kScan);
  update_game(so_far, host);
  if (phase == Phase::kPark) publish(so_far);  // The visitor reads the verdict while the head points and parks.
  // The state is saved before the pliers open, so that the referee knows of the piece even if the program dies.
  if (phase >= Phase::kChoose) host.save();
  host.show();
}

void TurnRunner::update_game(const TurnResult& so_far, ExhibitHost& host) {
  if (turn_->so_far.status == Status::kMoved) return;  // A fault on the way home does not take the move back.
  turn_->so_far = so_far;
  game_.follow(turn_->before, so_far, turn_->dropping, host);
}

void TurnRunner::publish(const TurnResult& result) {
  last_ = result_json(result, controller::ResultForm::kState, rig_.config().light).set("number", turns_);
  result_ = result;
  if (simulator_ != nullptr) table_at_result_ = simulator_->board();
}

void TurnRunner::describe(JsonObject& state) const {
  std::optional<JsonObject> turn;
  if (turn_) {
    const TurnResult& so_far = turn_->so_far;
    turn.emplace().set("phase", controller::name(turn_->phase)).set("rule", so_far.rule);
    turn->set("board", so_far.reading ? std::optional(so_far.reading->text()) : std::nullopt);
    turn->set("move", so_far.move ? std::optional(so_far.move->number) : std::nullopt);
  }
  state.set("turns", turns_).set("turn", turn).set("last", last_);
}

}  // namespace ttt::exhibition
