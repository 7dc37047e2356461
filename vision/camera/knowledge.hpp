#pragma once

#include "vision/camera/finder.hpp"
#include "vision/camera/pieces.hpp"
#include "vision/camera/reader.hpp"
#include "vision/camera/stored.hpp"

namespace ttt::vision {

struct Calibration::Knowledge {
  std::vector<StoredPhoto> photos;
  PieceModel pieces;
  /// One for each photograph.
  std::vector<Landmarks> landmarks;
  View first_view;
};

/// Judges the nine cells of a scene that was taken from `corners`.
[[nodiscard]] Sight sight_of(const Scene& scene, const PieceModel& model, const Corners& corners);

}  // namespace ttt::vision
