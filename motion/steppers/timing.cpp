#include "motion/steppers/timing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "motion/head/work.hpp"
#include "motion/steppers/error_codes.hpp"
#include "motion/steppers/pulser.hpp"

namespace ttt::motion::steppers {
namespace {

AxisConfig stretched(AxisConfig axis, double factor) {
  for (int* const time_ms : {&axis.pulse_ms, &axis.rest_ms})
    *time_ms = std::clamp(static_cast<int>(std::lround(factor * *time_ms)), 5, 1000);
  return axis;
}

}  // namespace

Machine with_sure_pulses(Machine machine) {
  constexpr int kSurePulseMs = 150;
  constexpr int kSureRestMs = 90;
  for (AxisConfig& axis : machine.axes) {
    axis.pulse_ms = std::max(axis.pulse_ms * 3 / 2, kSurePulseMs);
    axis.rest_ms = std::max(axis.rest_ms * 3 / 2, kSureRestMs);
  }
  return machine;
}

void fit_timing(const head::Differences& differences, Machine& machine, hal::Motor motor, const LossTest& loses_steps) {
  constexpr double kTrialShare = 0.8;
  constexpr double kLonger = 1.35;
  const std::string check = head::check_of(motor, "pulses");
  const int sure_ms = with_sure_pulses(machine).axes[motor].pulse_ms;
  for (AxisConfig axis = machine.axes[motor]; axis.pulse_ms <= sure_ms; axis = stretched(axis, kLonger)) {
    Machine trial = machine;
    trial.axes[motor] = stretched(axis, kTrialShare);
    const std::optional<bool> lost = loses_steps(trial);
    if (!lost) {
      return differences.checkup().skip(
          check, "It takes a ruler in `ttt setup`, or a light sensor that finds the robot's reference piece.");
    }
    if (*lost) continue;
    if (axis.pulse_ms == machine.axes[motor].pulse_ms)
      return differences.checkup().pass(check, "No step is lost, even with pulses and rests a fifth shorter.");
    machine.axes[motor] = axis;
    return differences.note(
        check, codes::kStepsLost, fmt::format("The {} ratchet loses steps, or is close to it.", hal::axis_name(motor)),
        fmt::format("{0}.pulse_ms = {1} with {0}.rest_ms = {2}", head::section_of(motor), axis.pulse_ms, axis.rest_ms));
  }
  differences.checkup().fail(
      check, fault(codes::kStepsLost,
                   fmt::format("The {} ratchet loses steps even with much longer pulses.", hal::axis_name(motor)),
                   "Check its pawl, its rubber band and its belt, and fit a fresh battery."));
}

std::optional<bool> sensor_shows_loss(const Inspection& inspection, const Machine& sure, const Machine& trial,
                                      hal::Motor motor) {
  constexpr double kPastEdgeMm = 28;
  constexpr double kSameCover = 0.2;
  const AxisConfig& axis = sure.axes[motor];
  const std::unique_ptr<head::Driver> driver = sure.make_driver(inspection.device, inspection.clock, Procedure::kQuick);
  driver->go(sure.viewpoint(kRobotReference));
  Pulser pulser(inspection.device);
  pulser.read_battery();
  const auto step = [&](const Machine& machine, int count, const hal::Move& work = {}) {
    Steps steps{};
    steps[motor] = count;
    return pulser.send(machine, steps, work);
  };
  const int edge_steps = static_cast<int>(std::ceil(kPastEdgeMm / axis.step_mm));
  // The pulses bypass the driver, so each run ends where it began, and from the same side.
  const auto read_across_edge = [&] {
    std::vector<int> signals;
    for (int taken = 0; taken <= edge_steps; ++taken)
      signals.push_back(head::reading_of(sure, step(sure, taken == 0 ? 0 : 1, head::look_work(sure))).signal);
    step(sure, -edge_steps);
    return signals;
  };
  step(sure, edge_steps);
  step(sure, -edge_steps);
  const std::vector<int> before = read_across_edge();
  const int contrast = std::abs(before.front() - before.back());
  if (contrast < 2 * inspection.least_contrast) return std::nullopt;

  // Only one way has the trial's pulses, since steps that were lost both ways would cancel.
  constexpr double kShareOfRoom = 0.8;
  const double room_mm = axis.travel_mm - driver->position().value().along(motor);
  const int run_steps = static_cast<int>(kShareOfRoom * room_mm / axis.step_mm);
  step(sure, run_steps);
  step(trial, -run_steps);
  return !std::ranges::equal(before, read_across_edge(),
                             [&](int one, int other) { return std::abs(one - other) <= kSameCover * contrast; });
}

}  // namespace ttt::motion::steppers
