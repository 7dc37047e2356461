#include "motion/pegs/checkup/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "motion/error_codes.hpp"
#include "motion/pegs/error_codes.hpp"

namespace ttt::motion::pegs {
namespace {

/// A speed outside these shares of the configured one is more than a battery's age explains.
constexpr double kSlowest = 0.72;
constexpr double kFastest = 1.3;
/// A turn allows the first peg to come half a pitch late.
constexpr double kLatestFirstPeg = 0.3;
/// The timeout must outlast a missed peg on a tired battery.
constexpr double kTimeoutPegs = 2.6;

std::string prefix(hal::Motor motor) { return motor == hal::kPliers ? "pliers" : lower(hal::axis_name(motor)); }

}  // namespace

Trolley& Survey::trolley() {
  if (trolley_) return *trolley_;
  // The pliers are emptied over the platform, which the layout may put beyond the end of these rails.
  Machine machine = machine_;
  machine.layout.platform = machine.within_reach(machine.layout.platform);
  trolley_.emplace(inspection_.device, inspection_.clock, machine, Procedure::kQuick).connect();
  return *trolley_;
}

void Survey::note_difference(std::string check, const ErrorCode& code, const std::string& cause,
                             const std::string& setting) {
  const std::string sequel = on_difference_ == Verdict::kFault ? fmt::format("Run `ttt setup`, or set {}.", setting)
                                                               : fmt::format("Now {}.", setting);
  checkup_.record({std::move(check), on_difference_, code, cause + " " + sequel});
}

bool Survey::measure_rails() {
  bool sound = true;
  for (const hal::Motor axis : hal::kAxes) {
    sound &= checkup_.attempt(prefix(axis) + "_switch", [&] {
      const Rail rail = measure_rail(inspection_.device, inspection_.clock, machine_, axis);
      checkup_.pass(prefix(axis) + "_switch", "The motor moves the carriage, and every peg presses the switch.");
      note_pegs(axis, rail);
      note_speed(axis, rail);
    });
  }
  return sound;
}

void Survey::note_pegs(hal::Motor axis, const Rail& rail) {
  AxisConfig& built = machine_.axes[axis];
  const std::string check = prefix(axis) + "_pegs";
  if (rail.pegs == built.pegs) {
    checkup_.pass(check, fmt::format("{} pegs.", rail.pegs));
  } else {
    note_difference(check, codes::kWrongPegCount,
                    fmt::format("The {} rail has {} pegs, not {}.", hal::axis_name(axis), rail.pegs, built.pegs),
                    fmt::format("{}_axis.pegs = {}", prefix(axis), rail.pegs));
    built.pegs = rail.pegs;
  }

  const int at_speed_ms = rail.run_up_ms - machine_.spin_up_ms - machine_.debounce_ms;
  const double first_mm = std::round(built.peg_pitch_mm * at_speed_ms / rail.peg_time_ms + built.peg_width_mm / 2);
  if (first_mm <= built.first_peg_mm + kLatestFirstPeg * built.peg_pitch_mm) return;
  note_difference(prefix(axis) + "_end_stop", codes::kWrongFirstPeg,
                  fmt::format("The {} rail's first peg is about {} mm from its end stop, not {}.", hal::axis_name(axis),
                              first_mm, built.first_peg_mm),
                  fmt::format("{}_axis.first_peg_mm = {}", prefix(axis), first_mm));
  built.first_peg_mm = first_mm;
}

void Survey::note_speed(hal::Motor axis, const Rail& rail) {
  AxisConfig& built = machine_.axes[axis];
  const double speed = std::round(1000 * built.peg_pitch_mm / rail.peg_time_ms);
  const int timeout_ms = 10 * static_cast<int>(std::ceil(kTimeoutPegs * rail.peg_time_ms / 10));
  const std::string check = prefix(axis) + "_speed";
  const std::string measured = fmt::format("{:.0f} ms from peg to peg, or {} mm/s", rail.peg_time_ms, speed);
  if (speed >= kSlowest * built.speed_mm_per_s && speed <= kFastest * built.speed_mm_per_s) {
    checkup_.pass(check, measured + ".");
  } else {
    std::string setting = fmt::format("{}_axis.speed_mm_per_s = {}", prefix(axis), speed);
    if (timeout_ms > machine_.peg_timeout_ms) setting += fmt::format(" and motion.peg_timeout_ms = {}", timeout_ms);
    note_difference(check, codes::kWrongSpeed,
                    fmt::format("The {} axis takes {}, not {}{}.", hal::axis_name(axis), measured, built.speed_mm_per_s,
                                speed < built.speed_mm_per_s ? "; a weak battery or a slack belt can do that" : ""),
                    setting);
  }
  built.speed_mm_per_s = speed;
  machine_.peg_timeout_ms = std::max(machine_.peg_timeout_ms, timeout_ms);
  machine_.debounce_ms =
      std::min(machine_.debounce_ms, std::max(static_cast<int>(500 * built.peg_width_mm / speed), 1));
}

void Survey::find_directions() {
  if (inspection_.has_light_sensor) checkup_.attempt("lamp", [&] { check_lamp(); });
  if (!lamp_seen_) checkup_.attempt("pliers_direction", [&] { note_direction(hal::kPliers, ask_about_pliers()); });

  std::optional<Bearings> seen;
  if (lamp_seen_) {
    checkup_.attempt("directions",
                     [&] { seen = find_bearings(trolley(), machine_.layout, inspection_.least_contrast); });
  }
  for (const hal::Motor axis : hal::kAxes) {
    checkup_.attempt(prefix(axis) + "_direction", [&] {
      std::optional<bool> wrong = seen && seen->sure[axis] ? std::nullopt : ask_about_axis(axis);
      if (!wrong && seen) wrong = seen->mirrored[axis];
      note_direction(axis, wrong);
    });
  }
}

/// The lamp lights only while the pliers' motor is driven towards open, so it shows that motor's direction too.
void Survey::check_lamp() {
  const auto look = [&] {
    const Layout& layout = trolley().machine().layout;
    return trolley().stop_and_look_at(layout.platform + layout.sensor_offset).run().back().signal;
  };
  const auto reverse_pliers = [&] {
    machine_.pliers_reversed = !machine_.pliers_reversed;
    trolley_.reset();
  };
  int signal = look();
  const bool dark_as_configured = signal < inspection_.least_contrast;
  if (dark_as_configured) {
    reverse_pliers();
    signal = look();
    reverse_pliers();
  }
  if (signal < inspection_.least_contrast) {
    throw fault(codes::kSensorBlind, "The light sensor sees no lamp, whichever way the pliers' motor runs.",
                "If the lamp flashed, plug in the sensor and aim it at the lit spot. If not, check the lamp and the "
                "cable that it shares with that motor.");
  }
  lamp_seen_ = true;
  checkup_.pass("lamp", fmt::format("It adds {} to the light sensor's reading, out of 1023.", signal));
  note_direction(hal::kPliers, dark_as_configured);
}

std::optional<bool> Survey::ask_about_pliers() {
  trolley().go(trolley().machine().layout.platform).close().run();
  const std::optional<bool> shut = checkup_.person().yes_or_no("Are the pliers shut now?");
  if (shut.value_or(true)) trolley().open().run();
  return shut ? std::optional(!*shut) : std::nullopt;
}

std::optional<bool> Survey::ask_about_axis(hal::Motor axis) {
  trolley().go({0, 0}).run();
  const std::optional<bool> home = checkup_.person().yes_or_no(
      axis == hal::kX ? "Is the head at the left end of its rail, on the side of cell 1?"
                      : "Is the trolley at the top end of its rail, on the side of cell 1?");
  return home ? std::optional(!*home) : std::nullopt;
}

void Survey::note_direction(hal::Motor motor, std::optional<bool> wrong) {
  const std::string check = prefix(motor) + "_direction";
  const bool pliers = motor == hal::kPliers;
  if (!wrong) {
    checkup_.skip(check, lamp_seen_ ? "The references were not found where the layout has them, and nobody answered."
                                    : "Without the lamp it takes a person to tell, and nobody answered.");
  } else if (!*wrong) {
    checkup_.pass(check, pliers ? "They open when they should." : "It homes towards cell 1's corner.");
  } else {
    bool& reversed = pliers ? machine_.pliers_reversed : machine_.axes[motor].reversed;
    reversed = !reversed;
    trolley_.reset();
    note_difference(
        check, codes::kMotorReversed,
        fmt::format("The {} motor is reversed: it runs the wrong way.", pliers ? "pliers" : hal::axis_name(motor)),
        fmt::format("{}{}.reversed = {}", prefix(motor), pliers ? "" : "_axis", reversed));
  }
}

bool Machine::measure(const Inspection& inspection, Verdict on_difference) {
  Survey survey(inspection, *this, on_difference);
  if (!survey.measure_rails()) return false;
  survey.find_directions();
  return true;
}

}  // namespace ttt::motion::pegs
