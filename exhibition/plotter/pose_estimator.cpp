#include "exhibition/plotter/pose_estimator.hpp"

#include <condition_variable>
#include <thread>

namespace ttt::exhibition {

using Event = motion::Waypoint::Event;

PoseEstimator::PoseEstimator(const motion::MechanismConfig& mechanism, std::function<void(const Pose&)> draw)
    : mechanism_(mechanism), places_(mechanism.geometry()), draw_(std::move(draw)), pose_{places_.neutral} {}

Pose PoseEstimator::pose_at(std::span<const motion::Waypoint> path, hal::Milliseconds time) const {
  constexpr hal::Milliseconds kFlash{100};
  Pose pose = pose_;
  pose.grip = motion::head_at(path, time);
  for (const motion::Waypoint& point : path) {
    if (point.time > time) break;
    if (point.event == Event::kLook) {
      pose.looked = pose.looked | under_sensor(places_, mechanism_.seen_from(point.at));
      pose.lamp = time - point.time < kFlash;
    } else if (point.event != Event::kNone) {
      pose.jaws = point.event == Event::kOpen ? 1 : 0;
      pose.holding = point.event == Event::kClose && is_over(point.at, places_.platform);
    }
  }
  return pose;
}

hal::LegReport PoseEstimator::follow(const hal::Leg& leg, const std::function<hal::LegReport()>& drive) {
  hal::LegReport report;
  animate(mechanism_.estimate_path(leg, pose_.grip), [&] { return (report = drive()).end; });
  return report;
}

hal::MoveReport PoseEstimator::follow(const hal::Move& move, const std::function<hal::MoveReport()>& drive) {
  hal::MoveReport report;
  animate(mechanism_.estimate_path(move, pose_.grip), [&] { return (report = drive()).end; });
  return report;
}

hal::RotationReport PoseEstimator::follow(const hal::Rotation& rotation,
                                          const std::function<hal::RotationReport()>& drive) {
  hal::RotationReport report;
  animate(mechanism_.estimate_rotation(rotation, pose_.grip), [&] { return (report = drive()).then.end; });
  return report;
}

void PoseEstimator::animate(std::span<const motion::Waypoint> path, const std::function<hal::LegEnd()>& drive) {
  constexpr hal::Milliseconds kFrame{40};
  hal::RealClock clock;
  std::jthread animator([&](const std::stop_token& done) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    while (!never.wait_for(lock, done, kFrame, [&] { return done.stop_requested(); }))
      draw_(pose_at(path, clock.now()));
  });
  const hal::LegEnd end = drive();
  animator = {};
  pose_ = pose_at(path, end == hal::LegEnd::kDone ? path.back().time : clock.now());
  pose_.lamp = false;
  draw_(pose_);
}

}  // namespace ttt::exhibition
