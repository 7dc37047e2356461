#pragma once

#include "controller/checkup/workbench.hpp"

namespace ttt::controller {

/// Carries the platform's piece away with ever longer strokes, until the light sensor finds it where it was taken. This
/// gives the checks "pliers", "stroke" and "platform", and shows references that are swapped.
void try_pliers_by_light(Workbench& bench, const vision::References& references);

/// The trial with the camera has these words in common with it.
constexpr const char* kNoPieceToTry = "Put a robot's piece on the platform, and run this again to have them tried.";
constexpr const char* kNoRoomToTry = "There is no free spot beside the board to try them on.";
constexpr const char* kCarriedBesideBoard = "They carried the platform's piece, and left it beside the board.";
[[nodiscard]] Error pliers_failed();

}  // namespace ttt::controller
