#pragma once

#include <opencv2/core.hpp>

#include <vector>

#include "game/board.hpp"
#include "vision/camera/corners.hpp"

namespace ttt::vision {

/// A board needs this many pieces to be found without its lines.
constexpr int kLeastPiecesToFindBoard = 5;

/// Finds the places where blobs lie as the pieces of `board` do, however turned or mirrored. The best comes first.
[[nodiscard]] std::vector<Corners> find_lattices(const cv::Mat3b& picture, const game::Board& board);

}  // namespace ttt::vision
