#pragma once

#include <memory>

#include "boards/mole.hpp"
#include "boards/ovid.hpp"
#include "boards/tiles.hpp"
#include "controller/config/config.hpp"

namespace ttt::app::tables {

[[nodiscard]] boards::TilesSpec tiles_spec(const controller::Config& config);
[[nodiscard]] boards::OvidSpec ovid_spec(const controller::Config& config);
[[nodiscard]] boards::MoleSpec mole_spec(const controller::Config& config);

/// The table that the config names.
[[nodiscard]] std::unique_ptr<boards::Table> make_table(const controller::Config& config,
                                                        const boards::Table::Parts& parts);
[[nodiscard]] hal::uno::Identity firmware_for(const controller::Config& config);

}  // namespace ttt::app::tables
