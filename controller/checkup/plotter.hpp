#pragma once

#include <optional>

#include "controller/checkup/checkup.hpp"
#include "controller/turn.hpp"

namespace ttt::controller {

/// Checks a plotter against its config. It goes on past a wrong setting with the value that it measured, so that one
/// run names them all.
void examine_plotter(Checkup& checkup, const Hardware& hardware, const Config& config);

/// Measures a plotter, lets the person jog its head to each place, and checks the result. It returns nothing if a
/// fault kept the plotter from being measured.
[[nodiscard]] std::optional<Config> fit_plotter(Checkup& checkup, const Hardware& hardware, const Config& start);

}  // namespace ttt::controller
