#pragma once

#include <cmath>

#include "hal/core/leg.hpp"
#include "vision/light/classify.hpp"

/// These functions turn a device's light readings into values that can be classified.
namespace ttt::controller {

/// The lit reading was taken between the two dark ones, so the room's light was off their mean by half the unrest.
[[nodiscard]] inline vision::LightValue value_of(hal::LightReading look, double drift = 0) {
  return {1.0 * look.signal, look.unrest / 2.0 + drift};
}

/// On the move, the first dark reading is taken over whatever came before, which reads `earlier`. That pushes the
/// signal away from `earlier` by half the unrest.
[[nodiscard]] inline double without_approach(hal::LightReading look, double earlier) {
  return look.signal + std::copysign(look.unrest / 2.0, earlier - look.signal);
}

/// Returns how far the sensor has drifted since the references, going by the bare patch that followed `last_cell`.
[[nodiscard]] inline double drift_since(const vision::References& references, hal::LightReading patch,
                                        hal::LightReading last_cell) {
  return std::abs(without_approach(patch, last_cell.signal) - references.empty);
}

}  // namespace ttt::controller
