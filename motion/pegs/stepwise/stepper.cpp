#include "motion/pegs/stepwise/stepper.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "motion/error_codes.hpp"
#include "motion/pegs/faults.hpp"

namespace ttt::motion::pegs {
namespace {

constexpr int kMostHomings = 4;
constexpr int kMostCorrections = 3;
constexpr int kMostLooksBack = 2;
/// An axis that is this near its target has arrived. After the last correction, the second figure will do.
constexpr double kArrivedMm = 1.8;
constexpr double kNearEnoughMm = 5;
/// A belt that slips on a stretch this long leaves a piece over the right cell.
constexpr double kMostBlindMm = 20;
constexpr double kPastEdgeMm = 3;
/// A head has not arrived while its tracker allows for a larger error than this. A true error is mostly far smaller.
constexpr double kMostDoubtMm = 21;
/// At this share of its speed or less, a stroke of the pliers may not get halfway in its usual time.
constexpr double kSluggishPace = 0.72;
/// Homing waits for this many times the longest gap. After a doubt it also outlasts a missed peg.
constexpr double kHomingPatience = 1.45;
constexpr double kWaryPatience = 2.6;

constexpr const char* kPushBack = "Push the head back to its neutral place before you press Run again.";

}  // namespace

Stepper::Stepper(hal::Device& device, hal::Clock& clock, const Machine& machine, Procedure procedure)
    : device_(device),
      clock_(clock),
      machine_(machine),
      procedure_(procedure),
      axes_{AxisTracker(machine, hal::kX), AxisTracker(machine, hal::kY)},
      destination_(machine.point(kNeutral)) {}

std::optional<Point> Stepper::position() const {
  if (!placed_[hal::kX] || !placed_[hal::kY]) return std::nullopt;
  return Point{axes_[hal::kX].position_mm(), axes_[hal::kY].position_mm()};
}

bool Stepper::sluggish() const { return std::min(axes_[hal::kX].pace(), axes_[hal::kY].pace()) <= kSluggishPace; }

void Stepper::forget_place() { placed_ = {}; }

void Stepper::go(Point target) {
  destination_ = machine_.within_reach(target);
  with_recovery([&] { arrive(destination_); });
}

void Stepper::go_surely(Point target) {
  destination_ = machine_.within_reach(target);
  with_recovery([&] {
    for (AxisTracker& axis : axes_) axis.demand_fresh_edge();
    arrive(destination_);
    meet_edges(destination_, kMostBlindMm);
  });
}

void Stepper::go_by_check(Point target) {
  destination_ = machine_.within_reach(target);
  const int before = recoveries_;
  with_recovery([&] {
    if (recoveries_ == before) count_to_end_stops();
    for (AxisTracker& axis : axes_) axis.demand_fresh_edge();
    arrive(destination_);
    if (!machine_.feels_its_place()) meet_edges(destination_, kMostBlindMm);
  });
}

hal::LightReading Stepper::look_from(Point target) {
  destination_ = machine_.within_reach(target);
  hal::MoveReport report;
  with_recovery([&] { report = arrive(destination_, look_work(machine_)); });
  return head::reading_of(machine_, report);
}

void Stepper::stroke(bool open) {
  with_recovery([&] {
    // The pliers have a move of their own, so that the count is checked before they work.
    if (const Point at = *position();
        std::hypot(at.x_mm - destination_.x_mm, at.y_mm - destination_.y_mm) > 2 * kNearEnoughMm) {
      arrive(destination_);
      meet_edges(destination_, kMostBlindMm);
    }
    hal::Move work = stroke_work(machine_, open);
    if (sluggish()) work.work_ms = move_ms(2.0 * work.work_ms);
    run({}, work);
  });
}

void Stepper::with_recovery(const std::function<void()>& action) {
  const bool can_home = machine_.feels_its_place();
  if (!can_home && set_off_ && !position()) {
    throw fault(codes::kNotAtNeutral, "The head has lost its place, and has no end stops to find it by.", kPushBack);
  }
  for (int attempts = 1;; ++attempts) {
    try {
      if (!position()) home();
      return action();
    } catch (const Doubt& doubt) {
      forget_place();
      if (!can_home) throw fault(codes::kNotAtNeutral, doubt.fault.what(), kPushBack);
      if (attempts == kMostHomings) throw Error(doubt.fault);
      log::info(fmt::format("Homing again after {}: {}", doubt.fault.error_code().name(), doubt.fault.what()));
      ++recoveries_;
      clock_.sleep(hal::Milliseconds(machine_.settle_ms));
    } catch (const Error& error) {
      forget_place();
      if (can_home) throw;
      throw Error(error.kind(), error.error_code(), error.what(), kPushBack);
    }
  }
}

void Stepper::home() {
  set_off_ = true;
  Plans plans;
  for (const hal::Motor axis : hal::kAxes) {
    AxisTracker& tracker = axes_[axis];
    tracker.start_near(machine_.point(kNeutral).along(axis));
    plans[axis] = tracker.has_end_stops() ? plan_homing(tracker, tracker.rail().last_zone(),
                                                        recoveries_ > 0 ? kWaryPatience : kHomingPatience)
                                          : plan_first_edge(tracker);
  }
  run(plans);
  if (recoveries_ == 0) return;
  // A slipping belt looks like the end stop too, so after a doubt the head goes out again and counts its way back.
  arrive({machine_.axes[hal::kX].peg_mm(1), machine_.axes[hal::kY].peg_mm(1)});
  count_to_end_stops();
}

void Stepper::count_to_end_stops() {
  Plans plans;
  for (const hal::Motor axis : hal::kAxes) {
    const AxisTracker& tracker = axes_[axis];
    if (!tracker.has_end_stops()) continue;
    // A head that is a peg further out than was thought must get far enough to meet that peg.
    plans[axis] = plan_homing(tracker, std::min(tracker.zone() + 2, tracker.rail().last_zone()), kHomingPatience);
  }
  if (plans[hal::kX] || plans[hal::kY]) run(plans);
}

void Stepper::meet_edges(Point target, double most_blind_mm) {
  Point detour = target;
  for (const hal::Motor axis : hal::kAxes) {
    const AxisTracker& tracker = axes_[axis];
    if (tracker.blind_mm() <= most_blind_mm) continue;
    double shortest_mm = tracker.blind_mm() - kPastEdgeMm;
    for (const int direction : {-1, 1}) {
      const double edge_mm = tracker.rail().edge_mm(tracker.zone(), direction);
      const double way_mm = std::abs(edge_mm - target.along(axis));
      if (tracker.rail().edges_ahead(tracker.zone(), direction) == 0 || way_mm >= shortest_mm) continue;
      shortest_mm = way_mm;
      detour.along(axis) = edge_mm + direction * kPastEdgeMm;
    }
  }
  if (detour == target) return;
  arrive(machine_.within_reach(detour));
  arrive(target);
}

hal::MoveReport Stepper::arrive(Point target, const hal::Move& work) {
  const hal::MoveReport report = close_in(target, work);
  // A long way without an edge, at a pace that is not known yet, may end far off. The next edge shows the pace.
  Point detour = target;
  for (const hal::Motor axis : hal::kAxes) {
    const AxisTracker& tracker = axes_[axis];
    const int onwards = tracker.last_direction();
    if (tracker.most_error_mm({}) > kMostDoubtMm && onwards != 0 &&
        tracker.rail().edges_ahead(tracker.zone(), onwards) > 0)
      detour.along(axis) = tracker.rail().edge_mm(tracker.zone(), onwards) + onwards * kPastEdgeMm;
  }
  if (detour == target) return report;
  close_in(machine_.within_reach(detour), {});
  return close_in(target, work);
}

hal::MoveReport Stepper::close_in(Point target, const hal::Move& work) {
  const auto off_mm = [&](hal::Motor axis) { return std::abs(axes_[axis].position_mm() - target.along(axis)); };
  const auto is_there = [&](hal::Motor axis) {
    return off_mm(axis) <= std::max(kArrivedMm, 2 * machine_.axes[axis].scatter_mm);
  };
  for (int corrections = 0, looks_back = 0;;) {
    Plans plans;
    bool arrives = true;
    for (const hal::Motor axis : hal::kAxes) {
      if (is_there(axis)) continue;
      plans[axis] = plan_travel(axes_[axis], target.along(axis));
      arrives = arrives && plans[axis]->arrives;
    }
    if (!plans[hal::kX] && !plans[hal::kY] && work.work == hal::Move::Work::kNone) return {};
    const hal::MoveReport report = run(plans, arrives ? work : hal::Move());
    if (looks_back < kMostLooksBack && look_back()) {
      ++looks_back;
      continue;
    }
    if (!arrives) continue;
    if (is_there(hal::kX) && is_there(hal::kY)) return report;
    if (corrections++ < kMostCorrections) continue;
    const hal::Motor worse = off_mm(hal::kX) > off_mm(hal::kY) ? hal::kX : hal::kY;
    if (off_mm(worse) <= kNearEnoughMm) return report;
    throw Doubt{
        miscounted(worse, fmt::format("could not be brought nearer to its place than {:.0f} mm", off_mm(worse)))};
  }
}

bool Stepper::look_back() {
  Point back = position().value();
  for (const hal::Motor axis : hal::kAxes) back.along(axis) = axes_[axis].look_back_mm().value_or(back.along(axis));
  back = machine_.within_reach(back);
  Plans plans;
  for (const hal::Motor axis : hal::kAxes) {
    if (axes_[axis].look_back_mm()) plans[axis] = plan_travel(axes_[axis], back.along(axis));
  }
  if (!plans[hal::kX] && !plans[hal::kY]) return false;
  run(plans);
  return true;
}

hal::MoveReport Stepper::run(const Plans& plans, const hal::Move& work) {
  if (procedure_ != Procedure::kClassic || !plans[hal::kX] || !plans[hal::kY]) return run_at_once(plans, work);
  run_at_once({plans[hal::kX], std::nullopt}, {});
  return run_at_once({std::nullopt, plans[hal::kY]}, work);
}

hal::MoveReport Stepper::run_at_once(const Plans& plans, hal::Move move) {
  double running_ms = 0;
  for (const hal::Motor axis : hal::kAxes) {
    if (!plans[axis]) continue;
    move.axes[axis] = plans[axis]->move;
    move.settle_ms = std::max(move.settle_ms, move_ms(std::max<double>(plans[axis]->settle_ms, machine_.settle_ms)));
    running_ms = std::max(running_ms, plans[axis]->longest_ms);
  }
  move.deadline_ms = deadline_for(move, running_ms);
  const hal::MoveReport report = device_.move(move);
  if (report.end == hal::LegEnd::kStopped) throw cut_short(report.end, move.deadline_ms);
  if (report.end != hal::LegEnd::kDone) throw Doubt{cut_short(report.end, move.deadline_ms)};
  for (const hal::Motor axis : hal::kAxes) follow(axis, move.axes[axis], report.axes[axis]);
  return report;
}

void Stepper::follow(hal::Motor axis, const hal::AxisMove& move, const hal::AxisTrace& trace) {
  AxisTracker& tracker = axes_[axis];
  const bool runs = move.power_percent != 0;
  met_pegs_[axis] = met_pegs_[axis] || trace.edges > 0;
  std::optional<std::string> evidence;
  if (placed_[axis]) {
    evidence = tracker.follow(move, trace);
  } else if (runs && !tracker.has_end_stops()) {
    evidence = tracker.follow_first(move, trace);
  } else if (runs) {
    tracker.start_at_end_stop();
    if (trace.pressed) evidence = "came to rest on a peg instead of its end stop";
  }
  placed_[axis] = placed_[axis] || runs;
  if (!evidence) return;
  if (!runs) throw Doubt{pushed(axis)};
  if (trace.edges > 0) throw Doubt{miscounted(axis, *evidence)};
  throw Doubt{stalled(axis, trace.pressed, met_pegs_[axis], "where one was due")};
}

}  // namespace ttt::motion::pegs
