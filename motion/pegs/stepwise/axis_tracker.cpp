#include "motion/pegs/stepwise/axis_tracker.hpp"

#include <Eigen/Core>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ttt::motion::pegs {
namespace {

using State = Eigen::Map<Eigen::Vector3d>;
using Covariance = Eigen::Map<Eigen::Matrix3d>;

/// An edge is out of place if it is this many standard deviations off, and at least this many millimetres.
constexpr double kGateDeviations = 3.5;
constexpr double kLeastGateMm = 4.5;
/// A slow device can time an edge this far out. A missed peg makes one at least three times as late.
constexpr double kLeastGateS = 0.03;
/// On an open rail a doubt ends the turn, so it takes a little more.
constexpr double kLeastOpenGateMm = 6;
/// It also allows for a long way that is this much quicker or slower, as when the other motor runs or rests.
constexpr double kLoadSpread = 0.015;
/// The battery changes both paces alike. Friction changes the slow one more.
constexpr double kPaceSpread = 0.13;
constexpr double kSlowPaceSpread = 0.06;
constexpr double kPaceDriftPerMove = 0.004;
constexpr double kSlowestPace = 0.4;
/// A missed peg or a skid can pass for a slow motor, and the next move would then run off an open rail.
constexpr double kSlowestOpenPace = 0.62;
constexpr double kFastestPace = 1.7;
/// A change of speed takes this much more or less time than the model says, as when the other motor loads the battery.
constexpr double kLagSpread = 0.06;
/// The axis that is first at its end stop slips there and loads the battery, which slows the other by a few times this.
constexpr double kHomingSagSpread = 0.012;
/// An RCX times an edge, and changes a motor's power, with this spread.
constexpr double kClockSpreadS = 0.005;
/// A switch that rests this near an edge may change by itself.
constexpr double kOnTheEdgeMm = 1.5;
/// An edge that has not come after so many moves that should have met it will not come at all.
constexpr int kMostOverdueMoves = 2;

double squared(double value) { return value * value; }
double gate_mm(double variance) { return std::max(kGateDeviations * std::sqrt(variance), kLeastGateMm); }

}  // namespace

AxisTracker::AxisTracker(const Machine& machine, hal::Motor axis)
    : rail_(machine.axes[axis]),
      model_(DriveModel::of(machine, axis)),
      reversed_(machine.axes[axis].reversed),
      end_stops_(machine.axes[axis].end_stops),
      scatter_mm_(machine.axes[axis].scatter_mm) {
  start_near(machine.point(kNeutral).along(axis));
}

void AxisTracker::start(double position_mm, double spread_mm, int engaged) {
  state_ = {position_mm, 1, 1};
  Covariance covariance(covariance_.data());
  covariance.setZero();
  covariance.bottomRightCorner<2, 2>().setConstant(squared(kPaceSpread));
  covariance(2, 2) += squared(kSlowPaceSpread);
  blur(spread_mm);
  zone_ = rail_.zone_at(position_mm);
  engaged_ = engaged;
  overdue_ = {};
  demand_fresh_edge();
}

void AxisTracker::start_at_end_stop() { start(0, scatter_mm_, -1); }
void AxisTracker::start_near(double position_mm) { start(position_mm, kNearNeutralMm / 2, 0); }
void AxisTracker::demand_fresh_edge() { blind_mm_ = std::numeric_limits<double>::infinity(); }
void AxisTracker::blur(double spread_mm) { covariance_[0] += squared(spread_mm); }

double AxisTracker::slack_mm(int direction) const { return model_.backlash_mm * (1 - direction * engaged_) / 2; }

bool AxisTracker::awaits_edge(int direction) const {
  return rail_.edges_ahead(zone_, direction) > 0 && rail_.edge_mm(zone_, direction) == state_[0];
}

double AxisTracker::most_error_mm(Shares travel) const {
  const Eigen::Map<const Eigen::Matrix3d> covariance(covariance_.data());
  const Eigen::Vector3d reach(0, travel.fast, travel.slow);
  const double starting_mm = kLagSpread * model_.driven_ms * (travel.fast > 0 ? model_.fast_mm_per_s : 0) / 1000;
  return gate_mm(covariance(0, 0) + reach.dot(covariance * reach) + squared(starting_mm) + 2 * squared(scatter_mm_));
}

std::optional<std::string> AxisTracker::follow_first(const hal::AxisMove& move, const hal::AxisTrace& trace) {
  const int direction = wired(move.power_percent > 0 ? 1 : -1);
  const double lead_mm = model_.travel(model_.profile_of(move, trace), trace.first_ms).sum() - slack_mm(direction);
  const auto off_mm = [&](int zone) {
    return std::abs(rail_.edge_mm(zone, direction) - direction * lead_mm - state_[0]);
  };
  std::optional<int> best;
  // A belt that skids makes the first edge late, which must not pass for an edge further on.
  for (int zone = rail_.zone_at(state_[0] - kNearNeutralMm); zone <= rail_.zone_at(state_[0] + kNearNeutralMm);
       ++zone) {
    const int end = zone + direction * trace.edges;
    const bool fits = rail_.has_zone(end) && Rail::is_pressed(end) == trace.pressed;
    if (!fits || off_mm(zone) > kNearNeutralMm + 2 * kPaceSpread * lead_mm) continue;
    if (!best || misfit_from(zone, move, trace) < misfit_from(*best, move, trace)) best = zone;
  }
  if (trace.edges == 0 || !best) return "did not meet its pegs as it should on leaving the neutral place";
  zone_ = *best;
  return follow_run(move, trace);
}

double AxisTracker::misfit_from(int zone, const hal::AxisMove& move, const hal::AxisTrace& trace) const {
  AxisTracker trial = *this;
  trial.zone_ = zone;
  trial.misfit_ = 0;
  return trial.follow_run(move, trace) ? std::numeric_limits<double>::infinity() : trial.misfit_;
}

bool AxisTracker::cross_edge_nearby() {
  for (const int direction : {-1, 1}) {
    if (rail_.edges_ahead(zone_, direction) == 0) continue;
    if (std::abs(rail_.edge_mm(zone_, direction) - state_[0]) > kOnTheEdgeMm) continue;
    zone_ += direction;
    return true;
  }
  return false;
}

std::optional<std::string> AxisTracker::follow(const hal::AxisMove& move, const hal::AxisTrace& trace) {
  look_back_mm_.reset();
  if (move.power_percent == 0) return follow_rest(trace);
  if (Rail::is_pressed(zone_ + trace.edges) != trace.pressed && !cross_edge_nearby()) {
    return "came to rest with its switch at odds with the count";
  }
  return follow_run(move, trace);
}

std::optional<std::string> AxisTracker::follow_rest(const hal::AxisTrace& trace) {
  const bool changed = Rail::is_pressed(zone_) != trace.pressed;
  if (changed ? trace.edges <= 1 && cross_edge_nearby() : trace.edges == 0) return std::nullopt;
  return "felt its switch change while it was at rest";
}

std::optional<std::string> AxisTracker::follow_run(const hal::AxisMove& move, const hal::AxisTrace& trace) {
  const int direction = wired(move.power_percent > 0 ? 1 : -1);
  const int ahead = rail_.edges_ahead(zone_, direction);
  const bool to_the_stop = move.edges == hal::kUntilEndStop;
  if (to_the_stop ? trace.edges != ahead : trace.edges > ahead) {
    return fmt::format("met {} edges where its rail has {}", trace.edges, ahead);
  }
  if (!to_the_stop && trace.edges < move.edges) return fmt::format("met only {} of {} edges", trace.edges, move.edges);

  // An edge that was overdue is late by that much already. Judged in two parts, a missed peg could pass both.
  double overdue_mm = !end_stops_ && awaits_edge(direction) ? overdue_.mm : 0;
  const Profile profile = model_.profile_of(move, trace);
  Covariance(covariance_.data()).diagonal().tail<2>().array() += squared(kPaceDriftPerMove);
  double mm_per_s = 0;
  const auto speed_becomes = [&](double next_mm_per_s, double lag_ms) {
    blur(std::hypot(kLagSpread * lag_ms / 1000, kClockSpreadS) *
         std::abs(next_mm_per_s - std::exchange(mm_per_s, next_mm_per_s)));
  };
  blur(scatter_mm_);
  double blind_from_mm = -blind_mm_;
  for (const TimedEdge edge : timed_edges(move, trace)) {
    speed_becomes(model_.speed(profile, edge.at_ms).sum(), model_.driven_ms);
    const Shares travel = model_.travel(profile, edge.at_ms);
    if (to_the_stop) blur(kHomingSagSpread * travel.sum());
    const double edge_mm = rail_.edge_mm(zone_, direction, edge.count);
    const Observation seen = observe(edge_mm, direction, travel, mm_per_s, std::exchange(overdue_mm, 0));
    if (!seen.fits) {
      return fmt::format("met an edge {:.0f} mm {} than it was due", std::abs(seen.late_mm),
                         seen.late_mm < 0 ? "sooner" : "later");
    }
    if (!end_stops_ && edge.count + 2 <= ahead)
      suspect_missed_peg(edge_mm, rail_.edge_mm(zone_, direction, edge.count + 2), seen.late_mm);
    blind_from_mm = travel.sum();
  }
  if (state_[1] < (end_stops_ ? kSlowestPace : kSlowestOpenPace) || state_[2] < kSlowestPace ||
      std::max(state_[1], state_[2]) > kFastestPace) {
    return fmt::format("ran at {:.0f}% of its usual speed", 100 * state_[profile.fast_ms > 0 ? 1 : 2]);
  }

  zone_ += direction * trace.edges;
  if (to_the_stop) {
    Covariance covariance(covariance_.data());
    covariance.row(0).setZero();
    covariance.col(0).setZero();
    state_[0] = rail_.edge_mm(zone_, direction);
    engaged_ = direction;
    demand_fresh_edge();
    return std::nullopt;
  }
  speed_becomes(0, std::max(model_.driven_ms, model_.braked_ms));
  advance(direction, model_.whole_travel(profile));
  blind_mm_ = model_.whole_travel(profile).sum() - blind_from_mm;
  const double inside_mm = rail_.within_zone(zone_, state_[0]);
  // The shortfalls add up, or else one correction after another would creep past an edge that a dead switch hides.
  if (trace.edges > 0) overdue_ = {};
  overdue_.mm += std::abs(inside_mm - state_[0]);
  if (std::abs(inside_mm - state_[0]) > kOnTheEdgeMm) ++overdue_.moves;
  if (overdue_.mm > gate_mm(covariance_[0]) || overdue_.moves > kMostOverdueMoves)
    return "came to rest between other edges than it should";
  // Whatever made the position wrong is put right with it, which is mostly the pace.
  State(state_.data()) += Covariance(covariance_.data()).col(0) * (inside_mm - state_[0]) / covariance_[0];
  state_[0] = inside_mm;
  return std::nullopt;
}

void AxisTracker::suspect_missed_peg(double edge_mm, double next_pegs_mm, double late_mm) {
  const double pitch_mm = next_pegs_mm - edge_mm;
  // The way back does not lead on to either of the outermost pegs, which are near the rail's ends.
  const double back_mm = std::clamp(edge_mm - pitch_mm, rail_.edge_mm(1, 1), rail_.edge_mm(rail_.last_zone() - 1, -1));
  if (late_mm > std::abs(pitch_mm) / 2 && (edge_mm - back_mm) * pitch_mm > 0) look_back_mm_ = back_mm;
}

AxisTracker::Observation AxisTracker::observe(double edge_mm, int direction, Shares travel, double mm_per_s,
                                              double overdue_mm) {
  State state(state_.data());
  Covariance covariance(covariance_.data());
  const Eigen::Vector3d reach(1, direction * travel.fast, direction * travel.slow);
  const double off_mm = edge_mm - (reach.dot(state) - direction * slack_mm(direction));
  const Eigen::Vector3d shared = covariance * reach;
  const double variance = reach.dot(shared) + squared(scatter_mm_) + squared(kClockSpreadS * mm_per_s);
  const double allowed_mm = end_stops_
                                ? gate_mm(variance)
                                : std::max(gate_mm(variance + squared(kLoadSpread * travel.sum())), kLeastOpenGateMm);
  const double late_mm = overdue_mm - direction * off_mm;
  if (std::abs(late_mm) > std::max(allowed_mm, kLeastGateS * mm_per_s)) return {late_mm, false};
  misfit_ += squared(off_mm) / variance;
  state += shared * off_mm / variance;
  covariance -= shared * shared.transpose() / variance;
  return {late_mm, true};
}

void AxisTracker::advance(int direction, Shares travel) {
  State state(state_.data());
  Covariance covariance(covariance_.data());
  Eigen::Matrix3d step = Eigen::Matrix3d::Identity();
  step.row(0) << 1, direction * travel.fast, direction * travel.slow;
  state = (step * state).eval();
  state[0] -= direction * slack_mm(direction);
  covariance = (step * covariance * step.transpose()).eval();
  engaged_ = direction;
}

}  // namespace ttt::motion::pegs
