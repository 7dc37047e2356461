#pragma once

#include <optional>

#include "vision/camera/pieces.hpp"

namespace ttt::vision {

/// A thing whose Difference::hue from an example is above this is of another colour.
constexpr float kMostHueDifference = 9;

/// Whether a colour is far from grey. Shadows, glare and most grid lines are grey, so even a little of a vivid colour
/// means a piece.
[[nodiscard]] bool vivid(const Appearance& appearance);

/// Returns the kind of the example that a thing matches, or nothing unless it clearly matches one kind alone.
[[nodiscard]] std::optional<CellReading> recognise(const Thing& thing, const Appearance& appearance,
                                                   const PieceModel& model);

}  // namespace ttt::vision
