#include "motion/pneumatic/pressure_keeper.hpp"

#include <utility>

namespace ttt::motion::pneumatic {

hal::LegReport PressureKeeper::drive(const hal::Leg& leg) {
  bool opens = false;
  for (const hal::Step& step : leg) {
    if (step.kind == hal::Step::Kind::kOpen) opens = true;
    if (step.kind != hal::Step::Kind::kClose || !pliers_) continue;
    shut_ = true;
    opens = false;
  }
  const hal::LegReport report = device_.drive(leg);
  if (opens && report.end == hal::LegEnd::kDone) shut_ = false;
  return report;
}

hal::MoveReport PressureKeeper::move(const hal::Move& move) {
  if (const hal::LegEnd end = prepare_for(move); end != hal::LegEnd::kDone) return {.end = end};
  const hal::MoveReport report = device_.move(move);
  note_end(move, report.end);
  return report;
}

hal::RotationReport PressureKeeper::rotate(const hal::Rotation& rotation) {
  if (const hal::LegEnd end = prepare_for(rotation.then); end != hal::LegEnd::kDone) return {.then = {.end = end}};
  const hal::RotationReport report = device_.rotate(rotation);
  note_end(rotation.then, report.then.end);
  return report;
}

hal::LegEnd PressureKeeper::prepare_for(const hal::Move& next) {
  if (!pliers_) return hal::LegEnd::kDone;
  if (next.work == hal::Move::Work::kStroke) {
    shut_ = shut_ || next.pliers_percent == pliers_->pump.pliers_percent;
    return hal::LegEnd::kDone;
  }
  if (!shut_ || std::exchange(just_pumped_, false) ||
      clock_.now() + hal::Milliseconds(next.deadline_ms) <= pumped_at_ + pliers_->hold) {
    return hal::LegEnd::kDone;
  }
  const hal::MoveReport report = device_.move(pliers_->pump);
  if (report.end != hal::LegEnd::kDone) return report.end;
  pumped_at_ = clock_.now();
  // The mechanism never gets this report, so a switch that changed meanwhile must make it doubt its place.
  const bool pushed = report.axes[hal::kX].edges > 0 || report.axes[hal::kY].edges > 0;
  return pushed ? hal::LegEnd::kInterrupted : hal::LegEnd::kDone;
}

void PressureKeeper::note_end(const hal::Move& move, hal::LegEnd end) {
  if (!pliers_ || move.work != hal::Move::Work::kStroke || end != hal::LegEnd::kDone) return;
  shut_ = just_pumped_ = move.pliers_percent == pliers_->pump.pliers_percent;
  if (shut_) pumped_at_ = clock_.now();
}

}  // namespace ttt::motion::pneumatic
