#pragma once

#include <memory>

#include "controller/config/config.hpp"
#include "exhibition/exhibit.hpp"

namespace ttt::app::tables {

/// The table that the config names, for `ttt serve`, or null for the plotter. A simulated one runs `speed` times as
/// fast as a real one.
[[nodiscard]] std::unique_ptr<exhibition::Exhibit> make_exhibit(const controller::Config& config, Seed seed,
                                                                double speed);

}  // namespace ttt::app::tables
