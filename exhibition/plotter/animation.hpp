#pragma once

#include <functional>
#include <optional>

#include "exhibition/exhibit.hpp"
#include "exhibition/plotter/pose_estimator.hpp"
#include "exhibition/plotter/simulator.hpp"
#include "exhibition/plotter/watched_device.hpp"

namespace ttt::exhibition {

/// Sends the viewers the robot's pose while it moves: the true pose of a simulated robot, or an estimate for a real
/// one.
class Animation {
 public:
  /// `simulator` is null for a real robot, whose motion is followed through `link`. `dropping` returns the cell on
  /// which the turn is dropping its piece, if it is.
  Animation(const motion::MechanismConfig& mechanism, bool has_light_sensor, Simulator* simulator, WatchedDevice& link,
            std::function<std::optional<game::Cell>()> dropping);
  Animation(const Animation&) = delete;
  Animation& operator=(const Animation&) = delete;

  /// Sends the poses to `host` from now on. Nothing is sent before the first call.
  void show_on(ExhibitHost& host) { host_ = &host; }
  void start_turn();
  /// Sends the simulated robot's pose, and the whole state if a piece has come or gone.
  void draw();

  /// Adds the geometry, from which the page draws the parts that do not move.
  void describe(JsonObject& state) const;

 private:
  void send(const Pose& pose);

  JsonObject geometry_;
  motion::Geometry places_;
  std::function<std::optional<game::Cell>()> dropping_;
  Simulator* simulator_;
  std::optional<PoseEstimator> estimator_;
  ExhibitHost* host_ = nullptr;
  std::size_t pieces_shown_ = 0;
};

}  // namespace ttt::exhibition
