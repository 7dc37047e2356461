#include "vision/camera/finder.hpp"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "base/log.hpp"
#include "vision/camera/mat.hpp"
#include "vision/camera/orientation.hpp"
#include "vision/grid/grids.hpp"

namespace ttt::vision {
namespace {

/// These scores are shares of the calibration's edges that are found again. They must be high, because a grid that is
/// shifted by one whole cell still matches about 0.7 of its own edges.
constexpr double kSureScore = 0.82;
constexpr double kLeastScore = 0.58;
constexpr double kLeadOverNextGrid = 0.08;
/// Fewer fine edges than this, about six cells of line, do not pin a board down.
constexpr std::size_t kLeastEdges = 6 * std::size_t{kFineCellPx};

/// Returns a mask of what stays the same from one game to the next, which is all but the pieces and the middles of the
/// cells.
cv::Mat1b unchanging_part(const View& view, const Scene& scene, const game::Board& board) {
  constexpr int kErosionPx = 7;
  cv::Mat1b unchanging = view.seen.clone();
  for (const game::Cell cell : game::kCells) {
    constexpr int kRimPx = kCellPx * 3 / 10;
    unchanging(shrunk(view.square_at(middle_of(cell)), kRimPx)) = 0;
    const std::vector<Thing> things = things_at(scene, middle_of(cell));
    if (board.at(cell) == game::Piece::kEmpty || things.empty()) continue;
    for (const cv::Point at : things[0].pixels) unchanging(at + scene.view.area.tl() - view.area.tl()) = 0;
  }
  cv::erode(unchanging, unchanging, cv::Mat1b(kErosionPx, kErosionPx, 1));
  return unchanging;
}

std::vector<Edge> edges_at_scale(const View& view, const cv::Mat1b& wanted, int cell_px) {
  const cv::Rect area(view.area.tl() * cell_px / kCellPx, view.area.size() * cell_px / kCellPx);
  View small{.area = area};
  cv::Mat1b small_wanted;
  cv::resize(view.colours, small.colours, area.size(), 0, 0, cv::INTER_AREA);
  cv::resize(view.seen, small.seen, area.size(), 0, 0, cv::INTER_AREA);
  cv::resize(wanted, small_wanted, area.size(), 0, 0, cv::INTER_AREA);
  return edges_of(small, cell_px, small_wanted > 127);
}

/// Finds the board by the perspective that takes the calibration's markers to those seen now, fitted by least squares.
std::optional<Corners> by_markers(const Landmarks& known, const Markers& seen) {
  constexpr double kMarkerSlackPx = 1.5;
  constexpr double kMarkerSlackShareOfSide = 0.015;
  const cv::Matx33d to_board = board_to_picture(known.corners).inv();
  cv::Mat1d terms;
  cv::Mat1d targets;
  std::vector<std::pair<Point, Point>> pairs;
  for (const auto& [number, corners] : known.markers) {
    for (std::size_t at = 0; at < 4 && seen.contains(number); ++at) {
      const Point from = transformed(to_board, corners.points[at]);
      const Point to = seen.at(number).points[at];
      pairs.emplace_back(from, to);
      terms.push_back(cv::Mat1d({2, 8}, {from.x, from.y, 1, 0, 0, 0, -from.x * to.x, -from.y * to.x,  //
                                         0, 0, 0, from.x, from.y, 1, -from.x * to.y, -from.y * to.y}));
      targets.push_back(cv::Mat1d({2, 1}, {to.x, to.y}));
    }
  }
  constexpr std::size_t kLeastMarkers = 3;
  if (pairs.size() < 4 * kLeastMarkers) return std::nullopt;
  cv::Mat1d solution;
  cv::solve(terms, targets, solution, cv::DECOMP_QR);
  solution.push_back(1.0);
  const cv::Matx33d to_picture(solution[0]);
  const Corners corners = corners_of(to_picture);
  // A marker that has come loose no longer agrees with the others.
  const bool agreed = std::ranges::all_of(pairs, [&](const std::pair<Point, Point>& pair) {
    const Point expected = transformed(to_picture, pair.first);
    return std::hypot(expected.x - pair.second.x, expected.y - pair.second.y) <
           kMarkerSlackPx + kMarkerSlackShareOfSide * corners.side();
  });
  return agreed && corners.usable() ? std::optional(corners) : std::nullopt;
}

/// Returns an upright square about as large as `corners`. It stands for the plane of the picture itself, which is the
/// plane in which things move when the camera is turned.
Corners square_like(const Corners& corners) {
  const Point middle = transformed(board_to_picture(corners), {1.5, 1.5});
  const double step = corners.side() / 3;
  return corners_of({step, 0, middle.x - 1.5 * step, 0, step, middle.y - 1.5 * step, 0, 0, 1});
}

/// The cosine of the angle by which the board's rows have turned in the picture.
double uprightness(const Corners& corners, const Corners& before) {
  const auto along_rows = [](const Corners& of) {
    const auto& [a, b, c, d] = of.points;
    return cv::normalize(cv::Vec2d(b.x - a.x + c.x - d.x, b.y - a.y + c.y - d.y));
  };
  return along_rows(corners).dot(along_rows(before));
}

/// Returns the best fit, if no other place comes close. A grid looks the same after a quarter turn, so of two such fits
/// the one that has turned less is taken.
std::optional<Fit> clear_winner(const std::vector<Fit>& fits, const Corners& before) {
  constexpr double kSamePlaceCells = 0.5;
  if (fits.empty()) return std::nullopt;
  const Fit& best = *std::ranges::max_element(fits, {}, &Fit::score);
  log::debug(fmt::format("The best place for the board, {}, has {:.0f}% of its edges.", best.corners.text(),
                         100 * best.score));
  if (best.score < kLeastScore) return std::nullopt;
  Fit winner = best;
  for (const Fit& rival : fits) {
    if (rival.score < best.score - kLeadOverNextGrid || rival.corners.cells_from(best.corners) < kSamePlaceCells)
      continue;
    Corners turned = rival.corners;
    bool same_place = false;
    for (int quarter = 1; quarter < 4; ++quarter) {
      std::ranges::rotate(turned.points, turned.points.begin() + 1);
      same_place |= turned.cells_from(best.corners) < kSamePlaceCells;
    }
    if (!same_place) return std::nullopt;
    if (uprightness(rival.corners, before) > uprightness(winner.corners, before)) winner = rival;
  }
  return winner;
}

std::optional<Fit> by_search(const Landmarks& known, const cv::Mat3b& picture) {
  std::vector<Fit> fits;
  for (const Corners& start : unmoved_corners(known, picture.size())) {
    fits.push_back(fit_edges(known.fine, picture, start));
    for (const Corners& plane : {start, square_like(start)}) {
      for (const Corners& candidate : search_edges(known.coarse, picture, start, plane)) {
        const Fit rough = fit_edges(known.fine, picture, candidate);
        fits.push_back(rough.score > kLeastScore / 2 ? fit_edges(known.fine, picture, rough.corners) : rough);
      }
      if (std::ranges::max(fits, {}, &Fit::score).score >= kSureScore) return clear_winner(fits, known.corners);
    }
  }
  return clear_winner(fits, known.corners);
}

/// Returns the picture's one plain grid, if it is of the calibration's kind and roughly of its size and clearness.
std::optional<Corners> grid_like(const Landmarks& known, const View& kept, const cv::Mat3b& picture) {
  constexpr double kMostRatioOfSizes = 2;
  constexpr double kLeastShareOfClearness = 0.6;
  constexpr double kOwnGridCells = 0.5;
  const std::optional<Grid> grid = find_plain_grid(picture);
  if (!grid) return std::nullopt;
  const double size = grid->corners.side() / unmoved_corners(known, picture.size())[0].side();
  if (size > kMostRatioOfSizes || size < 1 / kMostRatioOfSizes) return std::nullopt;
  const Corners in_view = corners_of(view_to_board(kept.area, kCellPx).inv());
  const bool alike = std::ranges::any_of(find_grids(kept.colours, {grid->kind}), [&](const Grid& own) {
    return cells_apart(in_view, own.corners) < kOwnGridCells &&
           grid->clearness >= kLeastShareOfClearness * own.clearness;
  });
  return alike ? std::optional(headed_like(grid->corners, known.corners)) : std::nullopt;
}

/// A poor fit of edges may be a whole cell out, so a plain grid that lies elsewhere overrules it.
std::optional<Corners> by_own_lines(const Landmarks& known, const View& kept, const cv::Mat3b& picture,
                                    const std::optional<Fit>& poor) {
  constexpr double kSamePlaceCells = 0.5;
  const std::optional<Corners> grid = grid_like(known, kept, picture);
  return poor && (!grid || cells_apart(*grid, poor->corners) < kSamePlaceCells) ? poor->corners : grid;
}

}  // namespace

std::vector<Corners> unmoved_corners(const Landmarks& known, cv::Size picture) {
  const double scale = std::sqrt(static_cast<double>(picture.area()) / known.picture.width / known.picture.height);
  Corners scaled = known.corners;
  for (Point& point : scaled.points) point = {point.x * scale, point.y * scale};
  return picture == known.picture ? std::vector{scaled} : std::vector{scaled, known.corners};
}

Landmarks learn_landmarks(const StoredPhoto& photo, const View& view, const Scene& scene) {
  // A board with lines may slide over its table, so only its own edges count. One without is known by what lies round
  // it.
  const cv::Mat1b unchanging = unchanging_part(view, scene, photo.board);
  const cv::Rect board = board_with_margin(kCellPx / 8) - view.area.tl();
  cv::Mat1b own = cv::Mat1b::zeros(unchanging.size());
  unchanging(board).copyTo(own(board));
  const cv::Mat1b wanted = edges_at_scale(view, own, kFineCellPx).size() >= kLeastEdges ? own : unchanging;

  Landmarks landmarks{.picture = {photo.width, photo.height}, .corners = photo.corners, .markers = photo.markers};
  landmarks.fine = edges_at_scale(view, wanted, kFineCellPx);
  if (landmarks.fine.size() < kLeastEdges) landmarks.fine.clear();
  if (!landmarks.fine.empty()) landmarks.coarse = edges_at_scale(view, wanted, kCoarseCellPx);
  return landmarks;
}

std::optional<Corners> locate(std::span<const Landmarks> known, const hal::Image& image,
                              const std::optional<Corners>& last, const View* kept) {
  const cv::Mat3b picture = as_mat(image);
  if (std::ranges::any_of(known, [](const Landmarks& one) { return !one.markers.empty(); })) {
    const Markers seen = find_markers(image);
    for (const Landmarks& one : known) {
      if (const std::optional<Corners> corners = by_markers(one, seen)) return corners;
    }
  }
  for (const Landmarks& one : known) {
    const Fit near = fit_edges(one.fine, picture, last.value_or(unmoved_corners(one, picture.size())[0]));
    if (near.score >= kSureScore) return near.corners;
  }
  constexpr std::size_t kMostSearches = 4;
  std::optional<Fit> best;
  for (const Landmarks& one : known.first(std::min(known.size(), kMostSearches))) {
    const std::optional<Fit> fit = by_search(one, picture);
    if (fit && (!best || fit->score > best->score)) best = fit;
    if (best && best->score >= kSureScore) break;
  }
  if (kept != nullptr && (!best || best->score < kSureScore)) return by_own_lines(known[0], *kept, picture, best);
  return best ? std::optional(best->corners) : std::nullopt;
}

}  // namespace ttt::vision
