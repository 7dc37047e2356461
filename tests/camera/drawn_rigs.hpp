#pragma once

#include <string>
#include <vector>

#include "base/random.hpp"
#include "vision/camera/calibration.hpp"

/// Pictures of other people's kinds of board and piece, which the LEGO simulator does not have.
namespace ttt::test {

[[nodiscard]] std::vector<std::string> drawn_rigs();

/// The pieces' sizes, places and turns, the light and the viewpoint all vary with `seed`.
[[nodiscard]] vision::KnownPhoto draw_rig(const std::string& rig, const game::Board& board, Seed seed);

[[nodiscard]] game::Board random_board(Random& random);

}  // namespace ttt::test
