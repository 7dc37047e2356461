#pragma once

#include <vector>

#include "vision/camera/view.hpp"

/// A board is recognised by where its edges lie and which way they face. Light changes neither, and a piece or a hand
/// only takes some of them away.
namespace ttt::vision {

/// The search is made on coarse views and the fit on fine ones.
constexpr int kCoarseCellPx = 10;
constexpr int kFineCellPx = 24;

struct Edge {
  /// The edge's place on the board, in cells.
  cv::Vec2d at;
  /// A vector of length 1 that points towards the lighter side.
  cv::Vec2d facing;
  /// The change in the logarithm of brightness from one pixel to the next.
  double steepness;
};

/// The slope of the logarithm of brightness at each pixel, and zero where the picture does not reach.
[[nodiscard]] cv::Mat2f slopes_of(const View& view);

/// Finds the clear edges of `view` wherever the mask `wanted` is not zero. The view has `cell_px` pixels to a cell.
[[nodiscard]] std::vector<Edge> edges_of(const View& view, int cell_px, const cv::Mat1b& wanted);

/// A place where the board may be.
struct Fit {
  Corners corners;
  /// The share of the edges that are found there.
  double score = 0;
};

/// Moves `start` until the fine `edges` lie on the picture's.
[[nodiscard]] Fit fit_edges(const std::vector<Edge>& edges, const cv::Mat3b& picture, const Corners& start);

/// Returns the few places where the coarse `edges` fit best. It tries `start` shifted anywhere, scaled by up to a
/// quarter and turned by up to 45°. These moves are made in the plane in which `plane` is a square.
[[nodiscard]] std::vector<Corners> search_edges(const std::vector<Edge>& edges, const cv::Mat3b& picture,
                                                const Corners& start, const Corners& plane);

}  // namespace ttt::vision
