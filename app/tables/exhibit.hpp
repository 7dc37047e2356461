#pragma once

#include <memory>

#include "app/serve/exhibit.hpp"
#include "controller/config/config.hpp"

namespace ttt::app::tables {

/// The table that the config names, for `ttt serve`, or null for the plotter. A simulated one runs `speed` times as
/// fast as a real one.
[[nodiscard]] std::unique_ptr<serve::Exhibit> make_exhibit(const controller::Config& config, Seed seed, double speed);

}  // namespace ttt::app::tables
