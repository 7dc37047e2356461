#include "motion/steppers/pulser.hpp"

#include <algorithm>
#include <cmath>

#include "motion/head/work.hpp"

namespace ttt::motion::steppers {

void Pulser::read_battery() {
  // A pulse keeps its energy, which goes with the square of the voltage.
  constexpr double kRatedVolts = 9;
  constexpr double kMostStretch = 2;
  const double volts = device_.connect().battery_volts.value_or(kRatedVolts);
  stretch_ = std::clamp(std::pow(kRatedVolts / std::max(volts, 1.0), 2), 1.0, kMostStretch);
}

hal::MoveReport Pulser::send(const Machine& machine, Steps steps, const hal::Move& work) {
  // A longer way is split, so that its deadline fits in a move.
  constexpr int kLongestTrainMs = 20'000;
  for (;;) {
    std::array<hal::AxisMove, hal::kAxisCount> trains{};
    int running_ms = 0;
    for (const hal::Motor motor : hal::kAxes) {
      if (steps[motor] == 0) continue;
      const AxisConfig& axis = machine.axes[motor];
      const std::uint16_t pulse_ms = head::move_ms(stretch_ * axis.pulse_ms);
      const int period_ms = std::max(pulse_ms + axis.rest_ms, 1);
      const int most = std::max(kLongestTrainMs / period_ms, 1);
      const int now = std::clamp(steps[motor], -most, most);
      trains[motor] = {.power_percent = static_cast<std::int8_t>((now < 0) != axis.reversed ? -100 : 100),
                       .run_on_ms = pulse_ms,
                       .pulses = static_cast<std::uint16_t>(std::abs(now)),
                       .rest_ms = head::move_ms(axis.rest_ms)};
      steps[motor] -= now;
      running_ms = std::max(running_ms, std::abs(now) * period_ms);
    }
    const bool last = steps == Steps();
    hal::Move move = last ? work : hal::Move();
    if (running_ms == 0 && move.work == hal::Move::Work::kNone) return {};
    std::ranges::copy(trains, move.axes);
    if (running_ms > 0) move.settle_ms = head::move_ms(machine.settle_ms);
    move.deadline_ms = head::deadline_for(move, running_ms);
    const hal::MoveReport report = device_.move(move);
    if (report.end != hal::LegEnd::kDone) throw head::cut_short(report.end, move.deadline_ms);
    if (last) return report;
  }
}

}  // namespace ttt::motion::steppers
