#pragma once

#include <functional>

#include "controller/checkup/workbench.hpp"

namespace ttt::controller {

/// This returns whether the piece has left the platform, or nothing if nobody can tell.
using PieceTaken = std::function<std::optional<bool>()>;

/// Has pneumatic pliers hold the platform's piece for longer than the config trusts them to, and then carry it to
/// `target`. A piece that slips out meanwhile stays on the platform, so one serves for more pumping and for shorter
/// times too. If any of that works, this records the checks "pliers" and "pressure". It returns the last `taken`.
[[nodiscard]] std::optional<bool> try_air(Workbench& bench, motion::Place target, const PieceTaken& taken);

[[nodiscard]] Error air_failed();

}  // namespace ttt::controller
