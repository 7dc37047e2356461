#pragma once

#include "vision/light/classify.hpp"

namespace ttt::vision {

/// Says how near a scan came to being refused. It is 1 if every cell read exactly as its reference, 0 at the edge of a
/// margin, and less beyond it.
[[nodiscard]] double headroom(const LightScan& scan, const LightRules& rules);

}  // namespace ttt::vision
