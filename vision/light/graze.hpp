#pragma once

#include <optional>

#include "vision/light/classify.hpp"

/// Where one piece reads between the other and the baseplate, a spot that grazes the outer piece reads like the middle
/// one. No part of the middle piece reads like the outer one.
namespace ttt::vision {

/// Returns the piece whose reference is further from the baseplate's.
[[nodiscard]] game::Piece outer_piece(const References& references);

/// Returns the cell that may be a grazed outer piece, if that alone would keep the robot from its turn. It is the only
/// doubtful cell, or else the numbers of pieces are wrong and it leans furthest from the middle piece to the outer one.
[[nodiscard]] std::optional<game::Cell> maybe_grazed(const LightScan& scan, const LightRules& rules);

}  // namespace ttt::vision
