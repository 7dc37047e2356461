#include "exhibition/plotter/animation.hpp"

#include <cmath>
#include <utility>

namespace ttt::exhibition {

Animation::Animation(const motion::MechanismConfig& mechanism, bool has_light_sensor, Simulator* simulator,
                     WatchedDevice& link, std::function<std::optional<game::Cell>()> dropping)
    : geometry_(geometry(mechanism, has_light_sensor)),
      places_(mechanism.geometry()),
      dropping_(std::move(dropping)),
      simulator_(simulator) {
  if (simulator_ != nullptr) {
    simulator_->on_frame([this] { draw(); });
  } else {
    estimator_.emplace(mechanism, [this](const Pose& pose) { send(pose); });
    link.set_estimator(*estimator_);
  }
}

void Animation::start_turn() {
  if (estimator_) estimator_->start_turn();
}

void Animation::draw() {
  if (host_ == nullptr || simulator_ == nullptr) return;
  if (std::exchange(pieces_shown_, simulator_->pieces_lying()) != simulator_->pieces_lying()) host_->show();
  send(simulator_->pose());
}

void Animation::send(const Pose& pose) {
  // The device drops, checks the piece and parks in one go, so only the pose shows when it sets off for home.
  constexpr double kBeyondTheSensorMm = 12;
  bool parking = false;
  if (const std::optional<game::Cell> cell = dropping_()) {
    const motion::Point target = places_.cells.at(cell->index());
    parking = std::hypot(pose.grip.x_mm - target.x_mm, pose.grip.y_mm - target.y_mm) >
              std::hypot(places_.sensor_offset.x_mm, places_.sensor_offset.y_mm) + kBeyondTheSensorMm;
  }
  host_->animate(to_json(pose).set("parking", parking));
}

void Animation::describe(JsonObject& state) const { state.set("geometry", geometry_); }

}  // namespace ttt::exhibition
