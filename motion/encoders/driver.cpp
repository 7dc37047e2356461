#include <algorithm>
#include <cmath>
#include <utility>

#include "motion/encoders/faults.hpp"
#include "motion/encoders/machine.hpp"
#include "motion/head/reckoning_driver.hpp"
#include "motion/head/work.hpp"

namespace ttt::motion::encoders {
namespace {

/// An axis that is this near its target is not moved. Once it has moved, the second figure will do.
constexpr double kThereMm = 1;
constexpr double kNearEnoughMm = 2;
constexpr int kMostCorrections = 3;

/// Works out where the carriages are from the motors' counts since they stalled at home.
class EncoderDriver final : public head::ReckoningDriver {
 public:
  EncoderDriver(hal::Device& device, Machine machine, Procedure procedure)
      : device_(device), machine_(std::move(machine)), procedure_(procedure) {}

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

  hal::MoveReport travel(Point target, const hal::Move& work) override {
    constexpr double kRunUpMm = 12;
    if (machine_.arrives_outwards) step(turns_to(machine_.within_reach(target - Point{kRunUpMm, kRunUpMm})), {});
    // The pliers only work once the counts have shown that the head has arrived.
    const bool strokes = work.work == hal::Move::Work::kStroke;
    for (int corrections = 0;; ++corrections) {
      const hal::MoveReport report =
          step(turns_to(target, strokes ? kNearEnoughMm : kThereMm), strokes ? hal::Move() : work);
      const Point off = carriage_ - target;
      const hal::Motor worse = std::abs(off.x_mm) > std::abs(off.y_mm) ? hal::kX : hal::kY;
      if (std::abs(off.along(worse)) <= kNearEnoughMm) return strokes ? step({}, work) : report;
      if (corrections == kMostCorrections) throw Doubt{cannot_settle(worse, std::abs(off.along(worse)))};
    }
  }

  [[nodiscard]] Point reckoned_position() const override { return carriage_; }

  [[nodiscard]] Turns turns_to(Point target, double there_mm = kThereMm) const {
    Turns turns;
    for (const hal::Motor motor : hal::kAxes) {
      const AxisConfig& axis = machine_.axes[motor];
      const double way_mm = target.along(motor) - carriage_.along(motor);
      if (std::abs(way_mm) <= there_mm) continue;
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
  Machine machine_;
  Procedure procedure_;
  std::array<int, hal::kAxisCount> home_counts_{};
  /// The belts have run this far at the motors. Going outwards, the carriages lag behind by the backlash.
  Point belt_;
  Point carriage_;
};

}  // namespace

std::unique_ptr<head::Driver> Machine::make_driver(hal::Device& device, hal::Clock& /*clock*/,
                                                   Procedure procedure) const {
  return std::make_unique<EncoderDriver>(device, *this, procedure);
}

}  // namespace ttt::motion::encoders
