#include <algorithm>
#include <cmath>
#include <utility>

#include "motion/counting/faults.hpp"
#include "motion/counting/machine.hpp"
#include "motion/head/reckoning_driver.hpp"
#include "motion/head/work.hpp"

namespace ttt::motion::counting {
namespace {

/// A carriage may be off by this much at the grip point, or by so many counts of a coarse sensor.
struct Tolerance {
  double mm;
  double counts;
};
/// An axis that is this near its target is not moved. Once it has moved, the second figure will do.
constexpr Tolerance kThere{1, 0.5};
constexpr Tolerance kNearEnough{2, 1.6};
constexpr int kMostCorrections = 3;

/// Works out where the carriages are from the motors' counts since they stalled at home.
class CountingDriver final : public head::ReckoningDriver {
 public:
  CountingDriver(hal::Device& device, std::unique_ptr<const Machine> machine, Procedure procedure)
      : device_(device), copy_(std::move(machine)), machine_(*copy_), procedure_(procedure) {}

  [[nodiscard]] std::string_view parts_that_keep_place() const override { return "the belts and the end stops"; }
  [[nodiscard]] const Machine& machine() const override { return machine_; }

 private:
  using Turns = std::array<hal::AxisRotation, hal::kAxisCount>;

  void home() override {
    constexpr double kRailsToTry = 1.25;
    Turns turns;
    for (const hal::Motor motor : hal::kAxes) {
      const AxisConfig& axis = machine_.axes[motor];
      turns[motor] = {axis.degrees_for(-kRailsToTry * axis.travel_mm), axis.homing_power_percent, axis.coast_ms};
    }
    const hal::RotationReport report = rotate(turns, {});
    for (const hal::Motor motor : hal::kAxes) {
      if (!report.axes[motor].stalled) throw Doubt{never_stalled(motor)};
      home_counts_[motor] = report.axes[motor].count;
    }
    belt_ = carriage_ = {};
  }

  hal::MoveReport travel(Point grip, const hal::Move& work) override {
    constexpr double kRunUpMm = 12;
    const Point target = machine_.carriages_for(grip);
    if (machine_.arrives_outwards) {
      const Point run_up{kRunUpMm / machine_.lever(hal::kX), kRunUpMm / machine_.lever(hal::kY)};
      step(turns_to(machine_.clear_of_stops(target - run_up), kThere), {});
    }
    // The pliers only work once the counts have shown that the head has arrived.
    const bool strokes = work.work == hal::Move::Work::kStroke;
    for (int corrections = 0;; ++corrections) {
      const hal::MoveReport report =
          step(turns_to(target, strokes ? kNearEnough : kThere), strokes ? hal::Move() : work);
      const auto off_mm = [&](hal::Motor motor) { return std::abs((carriage_ - target).along(motor)); };
      const auto excess = [&](hal::Motor motor) { return off_mm(motor) / allowed_mm(motor, kNearEnough); };
      const hal::Motor worse = excess(hal::kX) > excess(hal::kY) ? hal::kX : hal::kY;
      if (excess(worse) <= 1) return strokes ? step({}, work) : report;
      if (corrections == kMostCorrections) throw Doubt{cannot_settle(worse, off_mm(worse) * machine_.lever(worse))};
    }
  }

  [[nodiscard]] Point reckoned_position() const override { return machine_.grip_for(carriage_); }

  [[nodiscard]] double allowed_mm(hal::Motor motor, Tolerance tolerance) const {
    return std::max(tolerance.mm / machine_.lever(motor), tolerance.counts * machine_.axes[motor].coarseness_mm());
  }

  [[nodiscard]] Turns turns_to(Point target, Tolerance there) const {
    Turns turns;
    for (const hal::Motor motor : hal::kAxes) {
      const AxisConfig& axis = machine_.axes[motor];
      const double way_mm = target.along(motor) - carriage_.along(motor);
      if (std::abs(way_mm) <= allowed_mm(motor, there)) continue;
      const double belt_mm = target.along(motor) + (way_mm > 0 ? axis.backlash_mm : 0);
      turns[motor] = {axis.degrees_for(belt_mm - belt_.along(motor)), axis.power_percent, axis.coast_ms};
    }
    return turns;
  }

  hal::MoveReport step(Turns turns, const hal::Move& work) {
    if (procedure_ == Procedure::kClassic && turns[hal::kX].degrees != 0 && turns[hal::kY].degrees != 0) {
      step({std::exchange(turns[hal::kX], {}), {}}, {});
    }
    if (turns[hal::kX].degrees == 0 && turns[hal::kY].degrees == 0 && work.work == hal::Move::Work::kNone) return {};
    const hal::RotationReport report = rotate(turns, work);
    for (const hal::Motor motor : hal::kAxes) {
      if (report.axes[motor].stalled) throw Doubt{stalled_on_the_way(motor)};
      const AxisConfig& axis = machine_.axes[motor];
      const double belt_mm = belt_.along(motor) = axis.belt_mm_for(report.axes[motor].count - home_counts_[motor]);
      carriage_.along(motor) = std::clamp(carriage_.along(motor), belt_mm - axis.backlash_mm, belt_mm);
    }
    return report.then;
  }

  hal::RotationReport rotate(const Turns& turns, const hal::Move& work) {
    const hal::Rotation rotation = machine_.rotation(turns, work);
    const hal::RotationReport report = device_.rotate(rotation);
    const hal::LegEnd end = report.then.end;
    if (end == hal::LegEnd::kDone || end == hal::LegEnd::kStalled) return report;
    if (end == hal::LegEnd::kStopped) throw head::cut_short(end, rotation.then.deadline_ms);
    throw Doubt{head::cut_short(end, rotation.then.deadline_ms)};
  }

  hal::Device& device_;
  std::unique_ptr<const Machine> copy_;
  const Machine& machine_;
  Procedure procedure_;
  std::array<int, hal::kAxisCount> home_counts_{};
  /// The belts have run this far at the motors. Going outwards, the carriages lag behind by the backlash.
  Point belt_;
  Point carriage_;
};

}  // namespace

std::unique_ptr<head::Driver> Machine::make_driver(hal::Device& device, hal::Clock& /*clock*/,
                                                   Procedure procedure) const {
  return std::make_unique<CountingDriver>(device, copy(), procedure);
}

}  // namespace ttt::motion::counting
