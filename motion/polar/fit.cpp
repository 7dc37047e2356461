#include "motion/polar/fit.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <cmath>

#include "motion/counting/survey.hpp"

namespace ttt::motion::polar {
namespace {

Point miss_of(const Machine& arm, const Measurement& measured) {
  Point carriages;
  for (const hal::Motor motor : hal::kAxes) {
    const counting::AxisConfig& axis = arm.axes[motor];
    carriages.along(motor) =
        measured.degrees[motor] / axis.degrees_per_mm - (measured.outwards[motor] ? axis.backlash_mm : 0);
  }
  return arm.grip_for(carriages) + measured.way - arm.point(measured.place);
}

Eigen::VectorXd misses_of(const Machine& arm, std::span<const Measurement> measurements) {
  Eigen::VectorXd all(2 * measurements.size());
  Eigen::Index row = 0;
  for (const Measurement& measured : measurements) {
    const Point miss = miss_of(arm, measured);
    all[row++] = miss.x_mm;
    all[row++] = miss.y_mm;
  }
  return all;
}

/// A figure of the config, and the decimal places to which it is written.
struct Figure {
  double* value;
  int places;
};

std::vector<Figure> figures_of(Machine& arm, Unknowns unknowns) {
  std::vector<Figure> all;
  const auto add_lengths = [&](std::vector<double>& list) {
    for (double& length_mm : list) all.push_back({&length_mm, 1});
  };
  if (unknowns.arm) {
    all = {{&arm.home_degrees, 2}, {&arm.least_reach_mm, 1}};
    add_lengths(arm.pivot_mm);
    for (counting::AxisConfig& axis : arm.axes) all.push_back({&axis.degrees_per_mm, 3});
  }
  if (unknowns.places) {
    head::MeasuredLayout& layout = arm.layout_mm;
    for (std::vector<double>* list :
         {&layout.robot_reference, &layout.visitor_reference, &layout.empty_reference, &layout.columns, &layout.rows})
      add_lengths(*list);
  }
  return all;
}

}  // namespace

void fit(Machine& arm, std::span<const Measurement> measurements, Unknowns unknowns) {
  constexpr int kRounds = 12;
  constexpr double kNudge = 1e-5;
  // This keeps a figure still when no measurement bears on it.
  constexpr double kDamping = 1e-4;
  const std::vector<Figure> figures = figures_of(arm, unknowns);
  const auto count = static_cast<Eigen::Index>(figures.size());
  const auto figure = [&](Eigen::Index index) -> double& { return *figures[static_cast<std::size_t>(index)].value; };
  for (int round = 0; round < kRounds; ++round) {
    const Eigen::VectorXd misses = misses_of(arm, measurements);
    Eigen::MatrixXd slopes(misses.size(), count);
    for (Eigen::Index column = 0; column < count; ++column) {
      figure(column) += kNudge;
      slopes.col(column) = (misses_of(arm, measurements) - misses) / kNudge;
      figure(column) -= kNudge;
    }
    Eigen::MatrixXd normal = slopes.transpose() * slopes;
    normal.diagonal().array() += kDamping;
    const Eigen::VectorXd step = normal.ldlt().solve(slopes.transpose() * misses);
    for (Eigen::Index column = 0; column < count; ++column) figure(column) -= step[column];
  }
  for (const Figure& fitted : figures) *fitted.value = counting::to_places(*fitted.value, fitted.places);
}

Misfit worst_misfit(const Machine& arm, std::span<const Measurement> measurements) {
  Misfit worst;
  for (const Measurement& measured : measurements) {
    const Point miss = miss_of(arm, measured);
    const double mm = std::hypot(miss.x_mm, miss.y_mm);
    if (std::isnan(mm) || mm > worst.mm) worst = {measured.place, mm};
  }
  return worst;
}

}  // namespace ttt::motion::polar
