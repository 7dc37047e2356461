#include <algorithm>
#include <cmath>
#include <utility>

#include "hal/error_codes.hpp"
#include "motion/head/reckoning_driver.hpp"
#include "motion/steppers/pulser.hpp"

namespace ttt::motion::steppers {
namespace {

/// Works out where the carriages are from the pulses that it has sent since it drove them against their end stops.
class RatchetDriver final : public head::ReckoningDriver {
 public:
  RatchetDriver(hal::Device& device, Machine machine, Procedure procedure)
      : pulser_(device), machine_(std::move(machine)), procedure_(procedure) {}

  [[nodiscard]] std::string_view parts_that_keep_place() const override {
    return "the battery, the ratchets and the belts";
  }
  [[nodiscard]] const Machine& machine() const override { return machine_; }

 private:
  void home() override {
    // A battery that has sagged since the turn began may be why the head is homing again.
    pulser_.read_battery();
    send({-machine_.axes[hal::kX].homing_steps(), -machine_.axes[hal::kY].homing_steps()}, {});
    belt_ = carriage_ = {};
  }

  hal::MoveReport travel(Point target, const hal::Move& work) override {
    constexpr double kRunUpMm = 12;
    if (machine_.arrives_outwards) step_to(machine_.within_reach(target - Point{kRunUpMm, kRunUpMm}), {});
    return step_to(target, work);
  }

  [[nodiscard]] Point reckoned_position() const override { return carriage_; }

  hal::MoveReport step_to(Point target, const hal::Move& work) {
    Steps steps{};
    for (const hal::Motor motor : hal::kAxes) {
      const AxisConfig& axis = machine_.axes[motor];
      const double way_mm = target.along(motor) - carriage_.along(motor);
      if (std::abs(way_mm) <= axis.step_mm / 2) continue;
      const double lag_mm = way_mm > 0 ? axis.backlash_mm : 0;
      // A step against an end stop would be lost, so the last one stays short of it.
      const double aim_mm = std::clamp(target.along(motor), 0.0, axis.travel_mm - axis.step_mm / 2);
      steps[motor] = static_cast<int>(std::lround((aim_mm + lag_mm - belt_.along(motor)) / axis.step_mm));
      const double belt_mm = belt_.along(motor) += steps[motor] * axis.step_mm;
      carriage_.along(motor) = std::clamp(carriage_.along(motor), belt_mm - axis.backlash_mm, belt_mm);
    }
    return send(steps, work);
  }

  hal::MoveReport send(Steps steps, const hal::Move& work) {
    try {
      if (procedure_ == Procedure::kClassic && steps[hal::kY] != 0)
        pulser_.send(machine_, {std::exchange(steps[hal::kX], 0), 0});
      return pulser_.send(machine_, steps, work);
    } catch (const Error& error) {
      if (error.error_code() == codes::kDeviceInterrupted) throw Doubt{error};
      throw;
    }
  }

  Pulser pulser_;
  Machine machine_;
  Procedure procedure_;
  /// The belts have run this far at the ratchets. Going outwards, the carriages lag behind by the backlash.
  Point belt_;
  Point carriage_;
};

}  // namespace

std::unique_ptr<head::Driver> Machine::make_driver(hal::Device& device, hal::Clock& /*clock*/,
                                                   Procedure procedure) const {
  return std::make_unique<RatchetDriver>(device, *this, procedure);
}

}  // namespace ttt::motion::steppers
