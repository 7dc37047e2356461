#pragma once

#include <span>

#include "controller/board_scanner.hpp"
#include "motion/guide.hpp"
#include "motion/mechanism.hpp"

/// A mechanism that feels no slip must see that its piece is over the cell before it lets go.
namespace ttt::controller {

[[nodiscard]] bool shows_guide_tile(hal::LightReading look, const vision::References& references);
[[nodiscard]] bool shows_guide_gap(hal::LightReading look, const vision::References& references);

/// Visits the stops, and returns the first at which the light sensor does not see what it should.
[[nodiscard]] std::optional<motion::GuideStop> follow_guide(motion::Mechanism& mechanism,
                                                            std::span<const motion::GuideStop> stops,
                                                            const vision::References& references);

/// Grips the platform's piece and brings it over `cell`. If the scanner does not see it get there, the head homes and
/// tries again, and in the end throws `place_unseen` with the pliers still shut.
void carry_by_sight(motion::Mechanism& mechanism, BoardScanner& scanner, const motion::Geometry& geometry,
                    game::Cell cell);

}  // namespace ttt::controller
