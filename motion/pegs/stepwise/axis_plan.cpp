#include "motion/pegs/stepwise/axis_plan.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <tuple>
#include <vector>

namespace ttt::motion::pegs {
namespace {

/// An axis that would brake for further than this slows down first, for this many of its time constants.
constexpr double kLongBrakingMm = 5;
constexpr double kSlowingLags = 1.5;
/// A way that takes no longer than this at the slow speed is not worth speeding up for.
constexpr double kShortWayMs = 250;
/// A longer way is made in several moves.
constexpr double kLongestWayMs = 10'000;
constexpr double kShortestPulseMs = 4;
/// The least time by which an edge may be late, which covers a device's slowness.
constexpr double kLeastLatenessMs = 40;
/// The end of an open rail is known by ruler only.
constexpr double kEndSlackMm = 2;
/// A motor whose device restarts or loses its power floats, and the carriage goes as far as it would in this time. This
/// is an estimate.
constexpr double kCoastingS = 0.3;

/// Returns the length of the first part of a profile that makes the motor travel so far in all.
Profile profile_for(const DriveModel& model, bool fast, double then_slow_ms, double distance_mm) {
  const auto of = [&](double first_ms) { return fast ? Profile{first_ms, then_slow_ms} : Profile{0, first_ms}; };
  double low_ms = 0;
  double high_ms = model.time_ms(fast, distance_mm);
  while (high_ms - low_ms > 0.5) {
    const double middle_ms = (low_ms + high_ms) / 2;
    (model.whole_travel(of(middle_ms)).sum() < distance_mm ? low_ms : high_ms) = middle_ms;
  }
  return of(std::max(high_ms, kShortestPulseMs));
}

/// The motor slows down so early that it could coast from its fast speed, and still travel no further than `room_mm`.
Profile choose_profile(const DriveModel& model, double distance_mm, double room_mm) {
  constexpr double kSlowerByMs = 30;
  if (model.fast_percent != model.slow_percent && model.time_ms(false, distance_mm) > kShortWayMs) {
    const bool brakes_badly = model.fast_mm_per_s * model.braked_ms / 1000 > kLongBrakingMm;
    for (double slow_ms = brakes_badly ? kSlowingLags * model.driven_ms : 0;; slow_ms += kSlowerByMs) {
      const Profile fast = profile_for(model, true, slow_ms, distance_mm);
      if (fast.fast_ms < std::max<double>(model.driven_ms, hal::kLeastRunOnMs)) break;
      if (model.travel(fast, fast.fast_ms).sum() + kCoastingS * model.speed(fast, fast.fast_ms).sum() <= room_mm)
        return fast;
    }
  }
  return profile_for(model, false, 0, distance_mm);
}

hal::AxisMove powered(const AxisTracker& axis, int direction, bool fast) {
  const DriveModel model = axis.model();
  return {.power_percent =
              static_cast<std::int8_t>(axis.wired(direction) * (fast ? model.fast_percent : model.slow_percent)),
          .slow_percent = static_cast<std::uint8_t>(model.slow_percent)};
}

/// A carriage that stopped short of an edge which was due may be any way short of it, so it creeps on until it meets
/// that edge. Returns nothing if it is not held back like that, or if it might then run off an open rail.
std::optional<AxisPlan> plan_overdue_edge(const AxisTracker& axis, int direction) {
  const Rail& rail = axis.rail();
  if (!axis.awaits_edge(direction)) return std::nullopt;
  const DriveModel model = axis.model();
  const double way_mm = axis.most_error_mm({}) + axis.slack_mm(direction);
  const double room_mm = direction > 0 ? rail.length_mm() - axis.position_mm() : axis.position_mm();
  if (!axis.has_end_stops() && room_mm < 3 * way_mm + 2 * kLongBrakingMm) return std::nullopt;
  AxisPlan plan{.move = powered(axis, direction, false), .arrives = false};
  plan.move.edges = 1;
  plan.move.limit_ms = move_ms(model.time_ms(false, way_mm) + kLeastLatenessMs);
  plan.longest_ms = plan.move.limit_ms;
  plan.settle_ms = model.settle_ms({0, plan.longest_ms});
  return plan;
}

/// Returns how many edges the first move on an open rail must meet. Where two pegs are so close that a hand may have
/// put the head at either, one edge cannot tell them apart, so the move goes on until the gaps do.
int edges_to_tell_zone(const Rail& rail, int nearest_zone, int furthest_zone, int direction) {
  constexpr double kTellingRatio = 1.5;
  const auto span_mm = [&](int zone, int edges) {
    return std::abs(rail.edge_mm(zone, direction, edges) - rail.edge_mm(zone, direction));
  };
  std::vector<int> mistakable;
  for (int zone = nearest_zone; direction * (furthest_zone - zone) >= 2; zone += direction) {
    if (span_mm(zone, 3) < 2 * kNearNeutralMm) mistakable.push_back(zone);
  }
  if (mistakable.empty()) return 1;
  int best = 1;
  double best_ratio = 1;
  for (int edges = 2; edges < rail.edges_ahead(furthest_zone, direction) && best_ratio < kTellingRatio &&
                      span_mm(furthest_zone, edges) < rail.length_mm() / 2;
       ++edges) {
    double least_ratio = kTellingRatio;
    for (const int zone : mistakable) {
      const double ratio = span_mm(zone, edges) / span_mm(zone + 2 * direction, edges);
      least_ratio = std::min(least_ratio, std::max(ratio, 1 / ratio));
    }
    if (least_ratio > best_ratio + 0.05) std::tie(best, best_ratio) = std::pair(edges, least_ratio);
  }
  return best;
}

/// A belt may have skidded on the last stretch without an edge. Returns by how much a carriage that now turns round
/// could then be ahead of where it is thought to be.
double most_lead_mm(const AxisTracker& axis, int direction) {
  if (axis.last_direction() != -direction || axis.rail().edges_ahead(axis.zone(), direction) == 0) return 0;
  return std::min(axis.blind_mm(), std::abs(axis.rail().edge_mm(axis.zone(), direction) - axis.position_mm()));
}

/// A missed peg among close ones can pass for a slow motor for several moves. Returns how much further than `way_mm`
/// a carriage would go if its motor only seems slow.
double most_gain_mm(const AxisTracker& axis, double way_mm) {
  constexpr double kLeastTrustedPace = 0.8;
  return axis.pace() < kLeastTrustedPace ? way_mm * (1 / axis.pace() - 1) : 0;
}

/// While the pace is unknown, a missed peg on a long way passes for a slow motor. So the move then ends after the first
/// edge that is far enough off to show the pace.
double trusted_way_mm(const AxisTracker& axis, int direction, double wanted_mm) {
  constexpr double kMostErrorMm = 30;
  constexpr double kTellingWayMm = 25;
  constexpr double kPastEdgeMm = 15;
  if (axis.most_error_mm({wanted_mm, 0}) <= kMostErrorMm) return wanted_mm;
  for (int count = 1; count <= axis.rail().edges_ahead(axis.zone(), direction); ++count) {
    const double way_mm = direction * (axis.rail().edge_mm(axis.zone(), direction, count) - axis.position_mm());
    if (way_mm >= kTellingWayMm) return way_mm + kPastEdgeMm;
  }
  return wanted_mm;
}

/// Returns how far the motor must turn to take the carriage to `to_mm`.
double motor_mm(const AxisTracker& axis, int direction, double to_mm) {
  return direction * (to_mm - axis.position_mm()) + axis.slack_mm(direction);
}

/// Times a profile from the last edge that it is sure to meet.
AxisPlan plan_profile(const AxisTracker& axis, int direction, Profile profile) {
  const DriveModel model = axis.model();
  const Rail& rail = axis.rail();
  const bool fast = profile.fast_ms > 0;
  const double first_ms = fast ? profile.fast_ms : profile.slow_ms;
  AxisPlan plan{.move = powered(axis, direction, fast), .settle_ms = model.settle_ms(profile)};
  // An edge that comes while the motor is still slow says little about where the carriage will be.
  double counted_ms = 0;
  for (int count = 1; count <= rail.edges_ahead(axis.zone(), direction); ++count) {
    const double edge_mm = motor_mm(axis, direction, rail.edge_mm(axis.zone(), direction, count));
    const double at_ms = model.time_ms(fast, edge_mm);
    if (at_ms > first_ms - hal::kLeastRunOnMs) break;
    if (at_ms < model.driven_ms) continue;
    const double error_mm = axis.most_error_mm(fast ? Shares{edge_mm, 0} : Shares{0, edge_mm});
    counted_ms = at_ms;
    plan.move.edges = static_cast<std::uint8_t>(count);
    plan.move.limit_ms = move_ms(model.time_ms(fast, edge_mm + error_mm) + kLeastLatenessMs);
  }
  if (fast || first_ms >= hal::kLeastRunOnMs) {
    plan.move.run_on_ms = move_ms(first_ms - counted_ms);
    plan.move.slow_ms = move_ms(fast ? profile.slow_ms : 0);
  } else {
    plan.move.slow_ms = move_ms(first_ms);
  }
  plan.longest_ms = 1.0 * plan.move.limit_ms + plan.move.run_on_ms + plan.move.slow_ms;
  return plan;
}

/// After a missed peg, the next peg's edge may still come within a move's time limit, and be counted instead. Returns
/// how much further the move would then go.
double most_overrun_mm(const AxisTracker& axis, int direction, const hal::AxisMove& move) {
  const Rail& rail = axis.rail();
  if (move.edges == 0 || move.edges + 2 > rail.edges_ahead(axis.zone(), direction)) return 0;
  const DriveModel model = axis.model();
  const bool fast = std::abs(move.power_percent) != model.slow_percent;
  const Shares at_limit =
      model.travel(fast ? Profile{1.0 * move.limit_ms, 0} : Profile{0, 1.0 * move.limit_ms}, move.limit_ms);
  const double counted_mm = rail.edge_mm(axis.zone(), direction, move.edges);
  const double instead_mm = rail.edge_mm(axis.zone(), direction, move.edges + 2);
  const bool in_time = motor_mm(axis, direction, instead_mm) <= at_limit.sum() + axis.most_error_mm(at_limit);
  return in_time ? std::abs(instead_mm - counted_mm) : 0;
}

/// Returns how much of `distance_mm` the motor can turn with no risk to a carriage that has `room_mm` of open rail
/// left.
double safe_way_mm(const AxisTracker& axis, int direction, double distance_mm, double room_mm) {
  // The last few millimetres are always made, since a short move cannot go far wrong.
  constexpr double kHarmlessMm = 4 * kLongBrakingMm;
  const DriveModel model = axis.model();
  distance_mm = std::min(distance_mm, trusted_way_mm(axis, direction, distance_mm));
  const double error_mm = std::max({axis.most_error_mm(model.whole_travel(choose_profile(model, distance_mm, room_mm))),
                                    most_lead_mm(axis, direction), most_gain_mm(axis, distance_mm)});
  if (distance_mm + error_mm > room_mm && distance_mm > kHarmlessMm)
    distance_mm = std::max(std::min(room_mm - error_mm, distance_mm - kLongBrakingMm), distance_mm / 2);
  // If the switch has missed the edge, the carriage is as far beyond it as it is overdue.
  if (axis.awaits_edge(direction))
    distance_mm = std::min(distance_mm, std::max(room_mm - error_mm - axis.overdue_mm(), kLongBrakingMm));
  while (distance_mm > kHarmlessMm) {
    const AxisPlan plan = plan_profile(axis, direction, choose_profile(model, distance_mm, room_mm));
    const double overrun_mm = most_overrun_mm(axis, direction, plan.move);
    if (overrun_mm == 0 || distance_mm + overrun_mm + kLongBrakingMm <= room_mm) break;
    distance_mm -= kLongBrakingMm;
  }
  return distance_mm;
}

}  // namespace

AxisPlan plan_travel(const AxisTracker& axis, double target_mm) {
  const DriveModel model = axis.model();
  const int direction = target_mm > axis.position_mm() ? 1 : -1;
  if (const std::optional<AxisPlan> creep = plan_overdue_edge(axis, direction)) return *creep;

  const double wanted_mm = motor_mm(axis, direction, target_mm);
  double distance_mm = std::min(wanted_mm, model.fast_mm_per_s * kLongestWayMs / 1000);
  double room_mm = std::numeric_limits<double>::infinity();
  if (!axis.has_end_stops()) {
    room_mm = motor_mm(axis, direction, direction > 0 ? axis.rail().length_mm() : 0) - kEndSlackMm;
    distance_mm = safe_way_mm(axis, direction, distance_mm, room_mm);
  }
  AxisPlan plan = plan_profile(axis, direction, choose_profile(model, distance_mm, room_mm));
  plan.arrives = distance_mm == wanted_mm;
  return plan;
}

AxisPlan plan_homing(const AxisTracker& axis, int furthest_zone, double patience) {
  const DriveModel model = axis.model();
  const double gap_mm = axis.rail().longest_gap_mm(furthest_zone) + model.backlash_mm;
  AxisPlan plan{.move = powered(axis, -1, true), .settle_ms = model.settle_ms({model.time_ms(true, gap_mm), 0})};
  plan.move.edges = hal::kUntilEndStop;
  plan.move.limit_ms = move_ms(model.time_ms(true, patience * gap_mm) + kLeastLatenessMs);
  plan.longest_ms = model.time_ms(true, 2 * axis.rail().length_mm()) + plan.move.limit_ms;
  return plan;
}

AxisPlan plan_first_edge(const AxisTracker& axis) {
  const DriveModel model = axis.model();
  const Rail& rail = axis.rail();
  const int direction = axis.position_mm() < rail.length_mm() / 2 ? 1 : -1;
  const int furthest_zone = rail.zone_at(axis.position_mm() + direction * kNearNeutralMm);
  const int edges =
      edges_to_tell_zone(rail, rail.zone_at(axis.position_mm() - direction * kNearNeutralMm), furthest_zone, direction);
  const double way_mm = std::abs(rail.edge_mm(furthest_zone, direction, edges) - axis.position_mm()) + kNearNeutralMm;
  AxisPlan plan{.move = powered(axis, direction, false)};
  plan.move.edges = static_cast<std::uint8_t>(edges);
  plan.move.limit_ms = move_ms(model.time_ms(false, way_mm + axis.most_error_mm({0, way_mm})));
  plan.longest_ms = plan.move.limit_ms;
  plan.settle_ms = model.settle_ms({0, plan.longest_ms});
  return plan;
}

}  // namespace ttt::motion::pegs
