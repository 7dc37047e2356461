#include "controller/checkup/air_trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "controller/error_codes.hpp"
#include "motion/pneumatic/error_codes.hpp"

namespace ttt::controller {
namespace {

/// The grip must last this many times as long as the config trusts it to.
constexpr double kHoldMargin = 1.25;

struct AirSettings {
  int stroke_ms;
  double hold_s;

  bool operator==(const AirSettings&) const = default;
};

/// Returns the config's settings, then those with more pumping, and then those with ever shorter holds.
std::vector<AirSettings> air_settings_to_try(AirSettings settings) {
  constexpr int kLongestPumpingMs = 5000;
  constexpr double kShorter = 0.6;
  constexpr double kShortestHoldS = 2;
  std::vector<AirSettings> all{settings};
  settings.stroke_ms = std::clamp(2 * settings.stroke_ms, kLongestPumpingMs / 2, kLongestPumpingMs);
  for (; settings.hold_s >= kShortestHoldS; settings.hold_s = std::round(10 * kShorter * settings.hold_s) / 10) {
    if (settings != all.back()) all.push_back(settings);
  }
  return all;
}

}  // namespace

std::optional<bool> try_air(Workbench& bench, motion::Place target, const PieceTaken& taken) {
  const AirSettings configured{bench.head().stroke_ms, bench.head().hold_s};
  for (const AirSettings trial : air_settings_to_try(configured)) {
    motion::Mechanism& mechanism = bench.use({.stroke_ms = trial.stroke_ms});
    mechanism.go_to(motion::kPlatform);
    mechanism.close_pliers();
    bench.hardware().clock.sleep(hal::Milliseconds(std::lround(1000 * kHoldMargin * trial.hold_s)));
    mechanism.go_to(target);
    mechanism.open_pliers();
    const std::optional<bool> held = taken();
    if (!held) return held;
    if (!*held) continue;

    bench.checkup().pass("pliers", "They carried the piece off the platform. Take it off the table.");
    if (trial == configured) {
      bench.checkup().pass("pressure", fmt::format("The grip lasts for {:g} s, and is trusted for {:g}.",
                                                   kHoldMargin * trial.hold_s, trial.hold_s));
    } else {
      bench.note_difference(
          "pressure", codes::kAirLeaks,
          fmt::format("After {} ms of pumping, the grip does not last for {:g} s.", configured.stroke_ms,
                      kHoldMargin * configured.hold_s),
          fmt::format("pliers.stroke_ms = {} with pliers.hold_s = {:g}", trial.stroke_ms, trial.hold_s));
      bench.head().stroke_ms = trial.stroke_ms;
      bench.head().hold_s = trial.hold_s;
    }
    return true;
  }
  return false;
}

Error air_failed() {
  return fault(codes::kPliersFailed, "The pliers did not hold the platform's piece, even for a few seconds.",
               "See that a robot's piece lies there. Check the hoses, the valve and the pump, that the jaws stop over "
               "the piece, and that no motor is reversed.");
}

}  // namespace ttt::controller
