#include "motion/pegs/checkup/rail.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "motion/pegs/error_codes.hpp"
#include "motion/pegs/faults.hpp"

namespace ttt::motion::pegs {
namespace {

using Kind = hal::Step::Kind;

/// This is enough for a robot that is five times slower than the usual one.
constexpr int kLeastPatienceMs = 1000;
constexpr int kLeastSettleMs = 300;
constexpr std::uint16_t kDeadlineMs = 40'000;
/// A missed peg doubles a time, and a false one cuts a time in two.
constexpr double kMostUneven = 1.5;

/// Drives one axis, a step to a leg, while the other stays wherever it is.
class AxisDriver {
 public:
  AxisDriver(hal::Device& device, const Machine& machine, hal::Motor axis)
      : device_(device), axis_(axis), other_(axis == hal::kX ? hal::kY : hal::kX) {
    leg_.tuning = machine.tuning();
    leg_.tuning.peg_timeout_ms = static_cast<std::uint16_t>(std::max(machine.peg_timeout_ms, kLeastPatienceMs));
    leg_.tuning.settle_ms = static_cast<std::uint16_t>(std::max(machine.settle_ms, kLeastSettleMs));
    leg_.deadline_ms = kDeadlineMs;
    leg_.step_count = 1;
  }

  /// Drives to the end stop, and out to the nearest peg.
  hal::AxisReport home() { return drive(Kind::kHome, 0, -1); }
  hal::AxisReport travel(int pegs) { return drive(Kind::kTravel, pegs, 0); }

  /// Makes the other end stop home.
  void turn_round() {
    leg_.tuning.reversed[axis_] = !leg_.tuning.reversed[axis_];
    leg_.slid[axis_] = static_cast<std::int8_t>(-leg_.slid[axis_]);
  }

 private:
  hal::AxisReport drive(Kind kind, int pegs, std::int8_t stays) {
    hal::Step& step = leg_.steps[0];
    step = {.kind = kind, .time_ms = kind == Kind::kHome ? leg_.tuning.peg_timeout_ms : std::uint16_t{0}};
    step.pegs[axis_] = static_cast<std::int8_t>(pegs);
    step.pegs[other_] = stays;
    const hal::LegReport report = device_.drive(leg_);
    const hal::AxisReport& seen = report.axes[axis_];
    met_pegs_ = met_pegs_ || seen.homing_edges > 0 || seen.times.regain_ms > 0;
    if (report.end == hal::LegEnd::kPushed && report.axis == other_) throw crossed();
    if (report.end != hal::LegEnd::kDone) throw unfinished_leg(leg_, report, met_pegs_);
    if (std::abs(seen.slid) > 1) throw overshoots();
    leg_.slid[axis_] = seen.slid;
    leg_.slid[other_] = report.axes[other_].pressed ? 0 : 1;
    return seen;
  }

  [[nodiscard]] Error crossed() const {
    return fault(codes::kAxesCrossed,
                 fmt::format("The {} switch changed while only the {} motor ran.", hal::axis_name(other_),
                             hal::axis_name(axis_)),
                 "Exchange the cables of the two axes' motors, or those of their switches. If they are right, look "
                 "for a loose contact.");
  }

  [[nodiscard]] Error overshoots() const {
    return fault(codes::kAxisOvershoots,
                 fmt::format("The {} axis slides on to the next peg after braking.", hal::axis_name(axis_)),
                 fmt::format("Lower {}_axis.power_percent, or gear it down.", lower(hal::axis_name(axis_))));
  }

  hal::Device& device_;
  hal::Motor axis_;
  hal::Motor other_;
  hal::Leg leg_;
  bool met_pegs_ = false;
};

Error uneven(hal::Motor axis, const std::string& evidence) {
  return fault(codes::kPegsUneven, fmt::format("The {} axis {}.", hal::axis_name(axis), evidence),
               "See that its pegs are evenly spaced, that each presses the switch, that none does so at an end stop, "
               "and that the belt grips.");
}

}  // namespace

Rail measure_rail(hal::Device& device, hal::Clock& clock, const Machine& machine, hal::Motor axis) {
  clock.sleep(hal::Milliseconds(kLeastSettleMs));  // A fault on the other axis may have left it rolling.
  AxisDriver driver(device, machine, axis);
  const hal::AxisReport near_end = driver.home();
  driver.turn_round();
  const hal::AxisReport far_end = driver.home();
  driver.turn_round();
  if (far_end.homing_edges % 2 == 0 || far_end.homing_edges < 5) {
    throw uneven(axis, fmt::format("met {} switch edges between its first peg and the far end stop, where an odd "
                                   "number from 5 up is due",
                                   far_end.homing_edges));
  }

  const int pegs = (far_end.homing_edges + 1) / 2;
  const hal::PegTimes times = driver.travel(1 - pegs).times;
  if (times.longest_ms > kMostUneven * times.shortest_ms) {
    throw uneven(axis, fmt::format("met pegs {} to {} ms apart", times.shortest_ms, times.longest_ms));
  }
  if (driver.home().homing_edges != 1) throw uneven(axis, "counted other pegs on the way back than on the way out");
  return {pegs, (times.shortest_ms + times.longest_ms) / 2.0,
          std::max(near_end.times.regain_ms, far_end.times.regain_ms)};
}

}  // namespace ttt::motion::pegs
