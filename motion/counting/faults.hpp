#pragma once

#include "base/error.hpp"
#include "hal/core/leg.hpp"

namespace ttt::motion::counting {

[[nodiscard]] Error never_stalled(hal::Motor axis);
[[nodiscard]] Error stalled_on_the_way(hal::Motor axis);
[[nodiscard]] Error cannot_settle(hal::Motor axis, double off_mm);

}  // namespace ttt::motion::counting
