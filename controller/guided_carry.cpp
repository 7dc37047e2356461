#include "controller/guided_carry.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/log.hpp"
#include "motion/error_codes.hpp"

namespace ttt::controller {
namespace {

/// A tile covers this share of the sensor's spot while the head is up to 7 mm off.
constexpr double kLeastTileCover = 0.6;

double tile_cover(hal::LightReading look, const vision::References& references) {
  return (look.signal - references.empty) / (references.robot - references.empty);
}

}  // namespace

bool shows_guide_tile(hal::LightReading look, const vision::References& references) {
  return tile_cover(look, references) >= kLeastTileCover;
}

bool shows_guide_gap(hal::LightReading look, const vision::References& references) {
  return tile_cover(look, references) <= 1 - kLeastTileCover;
}

std::optional<motion::GuideStop> follow_guide(motion::Mechanism& mechanism, std::span<const motion::GuideStop> stops,
                                              const vision::References& references) {
  for (const motion::GuideStop& stop : stops) {
    const std::optional<hal::LightReading> look = mechanism.carry_and_look(stop.grip);
    if (!look || !(stop.on_tile ? shows_guide_tile : shows_guide_gap)(*look, references)) return stop;
  }
  return std::nullopt;
}

void carry_by_sight(motion::Mechanism& mechanism, BoardScanner& scanner, const motion::Geometry& geometry,
                    game::Cell cell) {
  constexpr int kMostTries = 3;
  mechanism.fetch(motion::kPlatform);
  for (int tries = 0; tries < kMostTries; ++tries) {
    if (scanner.sees_piece_to(mechanism, geometry, cell)) return;
    log::info("The head is not seen to be where it should be.");
    mechanism.forget_place();
  }
  throw fault(codes::kPlaceUnseen,
              fmt::format("The head was not seen to reach cell {}, so the pliers have stayed shut.", cell.number),
              fmt::format("Check {}, and {}. Then press Run again.", mechanism.parts_that_keep_place(),
                          scanner.needs_to_see_carry()));
}

}  // namespace ttt::controller
