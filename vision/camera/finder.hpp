#pragma once

#include <optional>

#include "vision/camera/edges.hpp"
#include "vision/camera/scene.hpp"
#include "vision/camera/stored.hpp"

namespace ttt::vision {

/// What one photograph of a calibration offers for finding its board again.
struct Landmarks {
  cv::Size picture;
  Corners corners;
  Markers markers;
  std::vector<Edge> coarse;
  std::vector<Edge> fine;
};

/// `view` is the photograph's kept area, and `scene` tells where its pieces lie.
[[nodiscard]] Landmarks learn_landmarks(const StoredPhoto& photo, const View& view, const Scene& scene);

/// Where the board would be if nothing had moved. A picture of another size has been either scaled or cropped.
[[nodiscard]] std::vector<Corners> unmoved_corners(const Landmarks& known, cv::Size picture);

/// Returns the board's corners, or nothing if the board is absent or fits in more than one place. `last` is where to
/// look first. If `kept` is given, which is the view of the first photograph, a board whose edges fit poorly is also
/// looked for by its own lines. That is slower, and finds one that was drawn anew.
[[nodiscard]] std::optional<Corners> locate(std::span<const Landmarks> known, const hal::Image& image,
                                            const std::optional<Corners>& last, const View* kept = nullptr);

}  // namespace ttt::vision
