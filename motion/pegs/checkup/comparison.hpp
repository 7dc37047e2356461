#pragma once

#include <array>

#include "motion/head/findings.hpp"
#include "motion/pegs/machine.hpp"

/// These functions hold what was measured of the axes against the config.
namespace ttt::motion::pegs {

struct MeasuredAxis {
  AxisConfig built;
  int bounce_ms = 0;
};
using MeasuredAxes = std::array<MeasuredAxis, hal::kAxisCount>;

/// Returns the same rail as it is seen from the other end.
[[nodiscard]] AxisConfig turned_round(AxisConfig axis);

/// Returns whether the config says how far apart the outermost of these pegs are: they are its own, or as evenly
/// spaced.
[[nodiscard]] bool gives_scale(const AxisConfig& configured, const AxisConfig& built);

/// Returns the configured machine with the measured axes, and with every length in millimetres.
[[nodiscard]] Machine with_axes(const Machine& configured, const MeasuredAxes& measured);

/// Reports on the pegs, the speed and the drive of each axis. Returns the machine that suits them, which rolls if the
/// configured one did and the axes allow it.
[[nodiscard]] Machine compare_axes(const Differences& differences, const Machine& configured,
                                   const MeasuredAxes& measured);

}  // namespace ttt::motion::pegs
