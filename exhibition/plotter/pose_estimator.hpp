#pragma once

#include <functional>

#include "exhibition/plotter/drawing.hpp"
#include "motion/mechanism_config.hpp"

namespace ttt::exhibition {

/// A real robot says nothing until its leg is over, so the page is shown where the head should be by now.
class PoseEstimator {
 public:
  /// `draw` is called on a thread of its own.
  PoseEstimator(const motion::MechanismConfig& mechanism, std::function<void(const Pose&)> draw);

  /// Draws about 25 times a second while `drive` runs the leg or the move.
  [[nodiscard]] hal::LegReport follow(const hal::Leg& leg, const std::function<hal::LegReport()>& drive);
  [[nodiscard]] hal::MoveReport follow(const hal::Move& move, const std::function<hal::MoveReport()>& drive);
  [[nodiscard]] hal::RotationReport follow(const hal::Rotation& rotation,
                                           const std::function<hal::RotationReport()>& drive);
  void start_turn() { pose_.looked = {}; }

 private:
  void animate(std::span<const motion::Waypoint> path, const std::function<hal::LegEnd()>& drive);
  [[nodiscard]] Pose pose_at(std::span<const motion::Waypoint> path, hal::Milliseconds time) const;

  const motion::MechanismConfig& mechanism_;
  motion::Geometry places_;
  std::function<void(const Pose&)> draw_;
  /// The pose at the end of the last leg.
  Pose pose_;
};

}  // namespace ttt::exhibition
