#include "exhibition/plotter/animation.hpp"

#include <utility>

namespace ttt::exhibition {

Animation::Animation(const motion::MechanismConfig& mechanism, bool has_light_sensor, Simulator* simulator,
                     WatchedDevice& link)
    : geometry_(geometry(mechanism, has_light_sensor)), simulator_(simulator) {
  if (simulator_ != nullptr) {
    simulator_->on_frame([this] { draw(); });
  } else {
    estimator_.emplace(mechanism, [this](const Pose& pose) { host_->animate(to_json(pose)); });
    link.set_estimator(*estimator_);
  }
}

void Animation::start_turn() {
  if (estimator_) estimator_->start_turn();
}

void Animation::draw() {
  if (host_ == nullptr || simulator_ == nullptr) return;
  if (std::exchange(pieces_shown_, simulator_->pieces_lying()) != simulator_->pieces_lying()) host_->show();
  host_->animate(to_json(simulator_->pose()));
}

void Animation::describe(JsonObject& state) const { state.set("geometry", geometry_); }

}  // namespace ttt::exhibition
