#include "motion/pegs/checkup/fit.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <optional>

#include "motion/pegs/stepwise/rail.hpp"

namespace ttt::motion::pegs {
namespace {

/// A figure that is fitted, with its limits and about how far off the guess may be.
struct Unknown {
  double* value;
  double least;
  double most;
  double spread;
};

std::vector<Unknown> unknowns_of(AxisConfig& axis) {
  std::vector<Unknown> all{{&axis.speed_mm_per_s, 5, 2000, 200}, {&axis.slow_speed_mm_per_s, 5, 1000, 100},
                           {&axis.driven_ms, 5, 1000, 150},      {&axis.braked_ms, 2, 1000, 150},
                           {&axis.backlash_mm, -2, 10, 3},       {&axis.peg_width_mm, 2, 100, 20}};
  const double length_mm = 2 * axis.length_mm();
  // Without end stops, the outermost pegs and the rail's end are where the builder measured them.
  const std::size_t fixed = axis.end_stops ? 0 : 1;
  for (std::size_t peg = fixed; peg + fixed < axis.pegs_mm.size(); ++peg)
    all.push_back({&axis.pegs_mm[peg], 0, length_mm, 300});
  if (axis.end_stops) all.push_back({&axis.travel_mm, 0, length_mm, 300});
  return all;
}

/// Follows the runs by the model, and returns where they end. From each timed edge to the next, it adds to `misses` by
/// how much the model is off.
double retrace(const AxisConfig& axis, std::span<const TestRun> runs, std::vector<double>& misses) {
  const Rail rail(axis);
  const DriveModel model = measured_drive(axis);
  std::optional<double> head_mm;
  int engaged = 0;
  for (const TestRun& run : runs) {
    const double slack_mm = run.direction == std::exchange(engaged, run.direction) ? 0 : model.backlash_mm;
    const Profile profile = model.profile_of(run.move, run.trace);
    for (const TimedEdge edge : timed_edges(run.move, run.trace)) {
      const double way_mm = run.direction * (model.travel(profile, edge.at_ms).sum() - slack_mm);
      const double from_mm = rail.edge_mm(run.zone, run.direction, edge.count) - way_mm;
      if (head_mm) misses.push_back(*head_mm - from_mm);
      head_mm = from_mm;
    }
    if (run.move.edges == hal::kUntilEndStop) {
      head_mm = run.direction > 0 ? rail.length_mm() : 0;
    } else if (head_mm) {
      *head_mm += run.direction * (model.whole_travel(profile).sum() - slack_mm);
    }
    if (run.ends_series) head_mm.reset();
  }
  return head_mm.value_or(0);
}

}  // namespace

DriveModel measured_drive(const AxisConfig& axis) {
  return {axis.power_percent, axis.slow_power_percent, axis.speed_mm_per_s, axis.slow_speed_mm_per_s,
          axis.driven_ms,     axis.braked_ms,          axis.backlash_mm};
}

AxisFit fit_axis(const AxisConfig& guess, std::span<const TestRun> runs) {
  constexpr int kRounds = 12;
  constexpr double kSpanWeight = 30;
  AxisFit fit{guess};
  const std::vector<Unknown> unknowns = unknowns_of(fit.axis);
  const auto count = static_cast<Eigen::Index>(unknowns.size());
  const auto residuals = [&]() -> Eigen::VectorXd {
    std::vector<double> misses{kSpanWeight * (fit.axis.span_mm() - guess.span_mm())};
    fit.head_mm = retrace(fit.axis, runs, misses);
    return Eigen::Map<Eigen::VectorXd>(misses.data(), static_cast<Eigen::Index>(misses.size()));
  };

  // This is the method of Gauss and Newton. The damping leaves a figure alone if the runs say nothing about it.
  for (int round = 0; round < kRounds; ++round) {
    const Eigen::VectorXd now = residuals();
    Eigen::MatrixXd slopes(now.size(), count);
    for (Eigen::Index column = 0; column < count; ++column) {
      constexpr double kNudge = 1e-5;
      const Unknown& unknown = unknowns[static_cast<std::size_t>(column)];
      const double value = std::exchange(*unknown.value, *unknown.value + kNudge * unknown.spread);
      slopes.col(column) = (residuals() - now) / kNudge;
      *unknown.value = value;
    }
    const Eigen::MatrixXd normal = slopes.transpose().lazyProduct(slopes) + Eigen::MatrixXd::Identity(count, count);
    const Eigen::VectorXd step = normal.ldlt().solve(slopes.transpose().lazyProduct(now));
    for (Eigen::Index row = 0; row < count; ++row) {
      const Unknown& unknown = unknowns[static_cast<std::size_t>(row)];
      *unknown.value = std::clamp(*unknown.value - step[row] * unknown.spread, unknown.least, unknown.most);
    }
  }
  const Eigen::VectorXd last = residuals();
  fit.axis.scatter_mm = last.norm() / std::sqrt(static_cast<double>(std::max<Eigen::Index>(last.size() - count, 1)));
  fit.axis.backlash_mm = std::max(fit.axis.backlash_mm, 0.0);
  if (fit.axis.power_percent == fit.axis.slow_power_percent) fit.axis.speed_mm_per_s = fit.axis.slow_speed_mm_per_s;
  return fit;
}

}  // namespace ttt::motion::pegs
