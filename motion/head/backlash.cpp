#include "motion/head/backlash.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "motion/error_codes.hpp"
#include "motion/head/findings.hpp"

namespace ttt::motion::head {
namespace {

/// Returns how much later the sensor meets the edge on the way out than on the way back.
std::optional<double> edge_lag_mm(const Inspection& inspection, const Machine& machine, hal::Motor motor) {
  constexpr double kStepMm = 2;
  constexpr int kSteps = 16;
  const std::unique_ptr<Driver> driver = machine.make_driver(inspection.device, inspection.clock, Procedure::kQuick);
  const double piece = driver->look_from(machine.viewpoint(kRobotReference)).signal;
  const double bare = driver->look_from(machine.viewpoint(kEmptyReference)).signal;
  if (std::abs(piece - bare) < 2 * inspection.least_contrast) return std::nullopt;

  const Point start = machine.carriages_for(machine.viewpoint(kRobotReference));
  const auto moved_by = [&](double by_mm) {
    Point carriages = start;
    carriages.along(motor) += by_mm;
    return machine.grip_for(carriages);
  };
  const Point lever = machine.seen_from(moved_by(1)) - machine.seen_from(moved_by(0));
  const double step_mm = kStepMm / std::hypot(lever.x_mm, lever.y_mm);

  // The area under the readings is the length that was covered, however wide the sensor's spot is.
  const auto edge_mm = [&](bool outwards) -> std::optional<double> {
    double area_mm = 0;
    double last_mm = 0;
    double last_cover = 0;
    for (int step = 0; step <= kSteps; ++step) {
      const Point target = moved_by(step_mm * (outwards ? step : kSteps - step));
      const double cover = (driver->look_from(target).signal - bare) / (piece - bare);
      const double at_mm = machine.carriages_for(driver->position().value()).along(motor);
      if (step > 0) area_mm += std::abs(at_mm - last_mm) * (cover + last_cover) / 2;
      if (step == (outwards ? 0 : kSteps)) area_mm += at_mm;
      if (step == (outwards ? kSteps : 0) && std::abs(cover) > 0.25) return std::nullopt;
      last_mm = at_mm;
      last_cover = cover;
    }
    return area_mm;
  };
  driver->go(machine.grip_for({}));
  const std::optional<double> out_mm = edge_mm(true);
  const std::optional<double> back_mm = edge_mm(false);
  driver->go(machine.point(kNeutral));
  return out_mm && back_mm ? std::optional(*out_mm - *back_mm) : std::nullopt;
}

void shift_places(MeasuredLayout& layout, hal::Motor motor, double by_mm) {
  const auto shift = [&](double& length_mm) { length_mm = std::round(10 * (length_mm + by_mm)) / 10; };
  for (std::vector<double>* place : {&layout.neutral, &layout.platform, &layout.robot_reference,
                                     &layout.visitor_reference, &layout.empty_reference, &layout.bare_patch})
    shift(place->at(motor));
  std::ranges::for_each(motor == hal::kX ? layout.columns : layout.rows, shift);
}

}  // namespace

std::optional<double> unknown_backlash_mm(const Inspection& inspection, const Machine& machine, hal::Motor motor) {
  const std::optional<double> lag_mm =
      inspection.has_light_sensor ? edge_lag_mm(inspection, machine, motor) : std::nullopt;
  if (!lag_mm) {
    inspection.checkup.skip(check_of(motor, "backlash"),
                            "It takes a light sensor that sees the edge of the robot's reference piece.");
  }
  return lag_mm;
}

void fit_backlash(const Inspection& inspection, Machine& machine, hal::Motor motor, double& backlash_mm, bool taught) {
  constexpr double kSameBacklashMm = 0.7;
  const std::string check = check_of(motor, "backlash");
  const std::optional<double> more_mm = unknown_backlash_mm(inspection, machine, motor);
  if (!more_mm) return;
  if (std::abs(*more_mm) <= kSameBacklashMm) {
    inspection.checkup.pass(check, fmt::format("It is about {:g} mm, as the config says.", backlash_mm));
  } else {
    const double before_mm =
        std::exchange(backlash_mm, std::clamp(std::round(10 * (backlash_mm + *more_mm)) / 10, 0.0, 10.0));
    // Each place was taught on the way out, when the carriage was behind by the backlash that was not known.
    if (taught) shift_places(machine.layout_mm, motor, before_mm - backlash_mm);
    Differences(inspection.checkup, Verdict::kAdjusted)
        .note(check, codes::kWrongDrive,
              fmt::format("The {} axis loses {:g} mm on turning round.", hal::axis_name(motor), backlash_mm),
              fmt::format("{}.backlash_mm = {:g}", section_of(motor), backlash_mm));
  }
}

}  // namespace ttt::motion::head
