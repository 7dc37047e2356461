#pragma once

#include "vision/camera/finder.hpp"
#include "vision/camera/pieces.hpp"
#include "vision/camera/reader.hpp"
#include "vision/camera/stored.hpp"

namespace ttt::vision {

/// The photographs of a calibration, and all that the reader has learned from them.
struct Calibration::Learned {
  std::vector<StoredPhoto> photos;
  PieceModel pieces;
  /// There is one set of landmarks for each photograph.
  std::vector<Landmarks> landmarks;
  View first_view;
};

/// Classifies the nine cells of a scene that was taken from `corners`.
[[nodiscard]] Sight sight_of(const Scene& scene, const PieceModel& model, const Corners& corners);

}  // namespace ttt::vision
