#pragma once

#include "vision/light/classify.hpp"

/// A sensor whose own light stays on cannot take the room's light out, so a shadow makes a place look darker.
namespace ttt::vision {

/// Returns the share of every reading that a full shadow would take away, or 0 if that has not been measured.
[[nodiscard]] double shadow_share(const References& references, const LightRules& rules);

/// Returns how far above the reference of `darker` that of `brighter` stays in a full shadow. It may be negative.
[[nodiscard]] double gap_in_shadow(const References& references, game::Piece brighter, game::Piece darker,
                                   const LightRules& rules);

/// Returns how much of such a gap is needed to tell the two apart.
[[nodiscard]] inline double least_gap_in_shadow(const LightRules& rules) { return rules.least_contrast / 2; }

/// Returns whether a full shadow leaves less than that.
[[nodiscard]] bool shadow_can_fake(const References& references, game::Piece brighter, game::Piece darker,
                                   const LightRules& rules);

/// Returns the least that a full shadow leaves of the gap between a piece and the baseplate.
[[nodiscard]] double margin_in_shadow(const References& references, const LightRules& rules);

/// Returns whether the board would be the robot's to play if a shadow had made one side's piece read as the other's.
[[nodiscard]] bool numbers_suggest_shadow(const LightScan& scan, const LightRules& rules);

/// Returns the cells that are read as one thing, but may be a brighter one in a shadow. Where a shadow can turn one
/// side's piece into the other's, only the number of pieces can show it.
[[nodiscard]] game::CellSet maybe_shadowed(const LightScan& scan, const LightRules& rules);

}  // namespace ttt::vision
