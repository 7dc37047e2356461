#include "app/tables/specs.hpp"

#include <algorithm>

namespace ttt::app::tables {

namespace {

boards::Players players(const controller::PlayersConfig& config) {
  if (config.opponent == "person") return boards::Players::kTwoPeople;
  return config.first == "robot" ? boards::Players::kComputerFirst : boards::Players::kVisitorFirst;
}

}  // namespace

boards::TilesSpec tiles_spec(const controller::Config& config) {
  const controller::TilesConfig& tiles = config.tiles;
  return {players(tiles.players), tiles.move_ms, tiles.hold, tiles.degrees};
}

boards::OvidSpec ovid_spec(const controller::Config& config) {
  using boards::Sensors;
  const controller::OvidConfig& ovid = config.ovid;
  const std::string_view rules = ovid.game == "ovid" ? ovid.moves : ovid.game;
  const Sensors optical = ovid.sensors == "optical" ? Sensors::kOptical : Sensors::kReflective;
  return {players(ovid.players),
          *std::ranges::find(boards::kAllRules, rules, [](boards::Rules each) { return name(each); }),
          ovid.sensors == "reed" ? Sensors::kReed : optical, ovid.settle_ms};
}

boards::MoleSpec mole_spec(const controller::Config& config) {
  const controller::MoleConfig& mole = config.mole;
  boards::MoleSpec spec{.hard = mole.level == "hard",
                        .mole_ms = mole.mole_ms,
                        .serpentine = mole.strip == "serpentine",
                        .brightness_percent = mole.brightness_percent,
                        .hammer_rest_degrees = mole.hammer_rest_degrees,
                        .hammer_strike_degrees = mole.hammer_strike_degrees};
  for (const game::Cell cell : game::kCells)
    spec.touch_counts[cell.index()] = mole.touch_counts[cell.index() / 3][cell.index() % 3];
  return spec;
}

std::unique_ptr<boards::Table> make_table(const controller::Config& config, const boards::Table::Parts& parts) {
  if (config.table == "tiles") return std::make_unique<boards::Tiles>(parts, tiles_spec(config));
  if (config.table == "ovid") return std::make_unique<boards::Ovid>(parts, ovid_spec(config));
  return std::make_unique<boards::Mole>(parts, mole_spec(config));
}

hal::uno::Identity firmware_for(const controller::Config& config) {
  if (config.table == "tiles") return boards::core::kTilesFirmware;
  return config.table == "ovid" ? boards::core::kOvidFirmware : boards::core::kMoleFirmware;
}

}  // namespace ttt::app::tables
