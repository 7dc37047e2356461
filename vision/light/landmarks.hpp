#pragma once

#include "vision/light/classify.hpp"

/// The landmarks are the two reference pieces and the bare patch, read again later in the turn.
namespace ttt::vision {

/// Returns whether both pieces still stand out from the baseplate as they did, which shows the head to be in its place.
[[nodiscard]] bool stand_out_alike(const References& before, const References& after, const LightRules& rules);

/// Returns how far a reading of `value` may have drifted, going by the landmarks that are at least as bright.
[[nodiscard]] double drift_at(double value, const References& before, const References& after);

}  // namespace ttt::vision
