#pragma once

#include "vision/camera/finder.hpp"
#include "vision/camera/marks.hpp"
#include "vision/camera/pieces.hpp"
#include "vision/camera/reader.hpp"
#include "vision/camera/stored.hpp"

namespace ttt::vision {

/// The photographs of a calibration, and all that the reader has learned from them.
struct Calibration::Learned {
  std::vector<StoredPhoto> photos;
  PieceModel pieces;
  /// This is set if the pieces are crosses and rings.
  std::optional<MarkModel> marks;
  /// Whether they are strokes of a pen, which `marks` reads in place of `pieces`.
  bool drawn = false;
  /// Whether the empty cells of a drawn board hold something, such as their numbers, that only `pieces` knows.
  bool printed_cells = false;
  /// There is one set of landmarks for each photograph.
  std::vector<Landmarks> landmarks;
  View first_view;
};

/// Learns `pieces` and `marks`. Throws `calibration_incomplete` or `calibration_ambiguous`.
void learn_cells(std::span<const KnownView> known_views, Calibration::Learned& learned);

/// Throws `calibration_ambiguous`, naming the poor example, unless every cell reads as it was given.
void require_read_back(const KnownView& known_view, const Calibration::Learned& learned);

[[nodiscard]] std::array<Classification, 9> classify_view(const View& view, const Calibration::Learned& learned);

/// Reports on the nine cells of a view that was taken from `corners`.
[[nodiscard]] Sight sight_of(const std::array<Classification, 9>& results, const View& view, const Corners& corners);

}  // namespace ttt::vision
