#pragma once

#include "vision/camera/calibration.hpp"
#include "vision/camera/finder.hpp"
#include "vision/camera/pieces.hpp"
#include "vision/camera/stored.hpp"

namespace ttt::vision {

struct Calibration::Knowledge {
  std::vector<StoredPhoto> photos;
  PieceModel pieces;
  /// One for each photograph.
  std::vector<Landmarks> landmarks;
};

}  // namespace ttt::vision
