#pragma once

#include <memory>

#include "controller/config/config.hpp"
#include "exhibition/exhibit.hpp"

namespace ttt::exhibition {

/// Returns the exhibit of the table that the config names, or null for the plotter. A simulated table runs `speed`
/// times as fast as a real one.
[[nodiscard]] std::unique_ptr<Exhibit> make_table_exhibit(const controller::Config& config, Seed seed, double speed);

}  // namespace ttt::exhibition
