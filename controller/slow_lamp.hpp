#pragma once

#include <span>

#include "base/error.hpp"
#include "hal/core/leg.hpp"

namespace ttt::controller {

/// A lamp that still glows at the second dark reading makes the unrest of every look the same share of its signal,
/// which a changing room does not. Returns whether these looks, taken at rest, are like that.
[[nodiscard]] bool lamp_seems_slow(std::span<const hal::LightReading> looks);

[[nodiscard]] Error slow_lamp_refusal();

}  // namespace ttt::controller
