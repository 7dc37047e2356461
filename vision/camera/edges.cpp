#include "vision/camera/edges.hpp"

#include <Eigen/Core>
#include <opencv2/imgproc.hpp>

#include <optional>

namespace ttt::vision {
namespace {

/// A slope that is gentler than this is no edge. The unit is that of Edge::steepness.
constexpr double kLeastSteepness = 0.022;

/// The part of the board that `edges` cover, and room for them to move, in pixels of a fine view.
cv::Rect area_round(const std::vector<Edge>& edges) {
  constexpr int kRoomPx = 14;
  std::vector<cv::Point> pixels;
  pixels.reserve(edges.size());
  for (const Edge& edge : edges) pixels.emplace_back(edge.at * kFineCellPx);
  return grown(cv::boundingRect(pixels), kRoomPx);
}

/// Returns how many pixels from `at`, in the direction that `edge` faces, the picture has a similar edge.
std::optional<double> distance_to_match(const Edge& edge, const cv::Mat2f& slopes, cv::Vec2d at, int reach_px) {
  // A matching edge faces within 30° of the same way.
  constexpr double kLeastCosineSquared = 0.75;
  constexpr double kLeastShareOfSteepness = 0.3;
  const double across = edge.facing[0];
  const double down = edge.facing[1];
  const auto pixel_at = [&](int step) {
    return cv::Point(cvRound(at[0] + across * step), cvRound(at[1] + down * step));
  };
  const auto steepness = [&](int step) {
    const cv::Point pixel = pixel_at(step);
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= slopes.cols || pixel.y >= slopes.rows) return 0.0;
    const double x = slopes(pixel)[0];
    const double y = slopes(pixel)[1];
    const double along = x * across + y * down;
    return along * along > kLeastCosineSquared * (x * x + y * y) ? along : 0.0;
  };
  const double least = std::clamp(kLeastShareOfSteepness * edge.steepness, kLeastSteepness / 2, 2 * kLeastSteepness);
  for (int tried = 0; tried <= 2 * reach_px; ++tried) {
    const int step = tried % 2 == 0 ? tried / 2 : -(tried + 1) / 2;
    const double here = steepness(step);
    if (here < least) continue;
    const double before = steepness(step - 1);
    const double after = steepness(step + 1);
    if (here < before || here < after) continue;
    const cv::Point pixel = pixel_at(step);
    return (pixel.x - at[0]) * across + (pixel.y - at[1]) * down + (after - before) / (before + here + after);
  }
  return std::nullopt;
}

/// Calls `take` for each edge that has a match, with the edge, its place on the moved board and the distance.
void match_edges(const std::vector<Edge>& edges, const cv::Mat2f& slopes, cv::Rect area, const cv::Matx33d& moved,
                 int reach_px, const auto& take) {
  for (const Edge& edge : edges) {
    const Point place = transformed(moved, {edge.at[0], edge.at[1]});
    const cv::Vec2d pixel(place.x * kFineCellPx - area.x - 0.5, place.y * kFineCellPx - area.y - 0.5);
    if (const std::optional<double> distance = distance_to_match(edge, slopes, pixel, reach_px))
      take(edge, place, *distance);
  }
}

/// Does one round of least squares, to find the small change of perspective that takes each edge across to its match.
[[gnu::flatten]] cv::Matx33d step_towards(const std::vector<Edge>& edges, const cv::Mat2f& slopes, cv::Rect area,
                                          const cv::Matx33d& moved, int reach_px) {
  constexpr double kDampingPerEdge = 0.01;
  using Terms = Eigen::Matrix<double, 8, 1>;
  using Square = Eigen::Matrix<double, 8, 8>;
  // The damping keeps the board still in any direction that the edges do not determine.
  Square normal = Square::Identity() * (kDampingPerEdge * static_cast<double>(edges.size()));
  Terms pull = Terms::Zero();
  match_edges(edges, slopes, area, moved, reach_px, [&](const Edge& edge, Point place, double distance) {
    const double x = place.x - 1.5;
    const double y = place.y - 1.5;
    const double across = edge.facing[0];
    const double down = edge.facing[1];
    const double outwards = across * x + down * y;
    const Terms terms(across * x, across * y, across, down * x, down * y, down, -outwards * x, -outwards * y);
    const double off = 2 * distance / reach_px;
    const Terms weighted = terms * (1 / (1 + off * off));
    normal.noalias() += weighted.lazyProduct(terms.transpose());
    pull += weighted * (distance / kFineCellPx);
  });
  const cv::Vec<double, 8> change =
      cv::Matx<double, 8, 8>(normal.data()).solve(cv::Vec<double, 8>(pull.data()), cv::DECOMP_CHOLESKY);
  const cv::Matx33d about_middle(1 + change[0], change[1], change[2], change[3], 1 + change[4], change[5], change[6],
                                 change[7], 1);
  const cv::Matx33d to_middle(1, 0, -1.5, 0, 1, -1.5, 0, 0, 1);
  return to_middle.inv() * about_middle * to_middle;
}

}  // namespace

cv::Mat2f slopes_of(const View& view) {
  // This is added to every pixel before the logarithm is taken, so that noise in black areas does not look steep.
  constexpr int kBlackOffsetLevels = 25;
  cv::Mat grey;
  cv::cvtColor(view.colours, grey, cv::COLOR_BGR2GRAY);
  grey.convertTo(grey, CV_32F, 1, kBlackOffsetLevels);
  cv::GaussianBlur(grey, grey, {3, 3}, 0);
  cv::log(grey, grey);
  std::array<cv::Mat, 2> parts;
  cv::Sobel(grey, parts[0], CV_32F, 1, 0, 3, 1.0 / 8);
  cv::Sobel(grey, parts[1], CV_32F, 0, 1, 3, 1.0 / 8);
  cv::Mat2f slopes;
  cv::merge(parts.data(), parts.size(), slopes);
  return slopes.setTo(0, ~view.seen);
}

std::vector<Edge> edges_of(const View& view, int cell_px, const cv::Mat1b& wanted) {
  const cv::Mat2f slopes = slopes_of(view);
  std::vector<Edge> edges;
  for (int y = 1; y < slopes.rows - 1; ++y) {
    for (int x = 1; x < slopes.cols - 1; ++x) {
      const cv::Vec2d slope = slopes(y, x);
      const double steepness = cv::norm(slope);
      if (wanted(y, x) == 0 || steepness < kLeastSteepness) continue;
      const cv::Vec2d facing = slope / steepness;
      const cv::Point next(facing);
      const double before = std::max(0.0, facing.dot(slopes(cv::Point(x, y) - next)));
      const double after = std::max(0.0, facing.dot(slopes(cv::Point(x, y) + next)));
      if (before > steepness || after >= steepness) continue;
      const cv::Vec2d pixel = cv::Vec2d(x + view.area.x + 0.5, y + view.area.y + 0.5) +
                              facing * ((after - before) / (before + steepness + after));
      edges.push_back({pixel / cell_px, facing, steepness});
    }
  }
  return edges;
}

Fit fit_edges(const std::vector<Edge>& edges, const cv::Mat3b& picture, const Corners& start) {
  if (edges.empty() || !start.usable()) return {start};
  const cv::Rect area = area_round(edges);
  const cv::Mat2f slopes = slopes_of(rectify(picture, start, area, kFineCellPx));
  cv::Matx33d moved = cv::Matx33d::eye();
  // Each round looks for matches closer by than the one before.
  constexpr std::array kReachByRoundPx{6, 5, 4, 3, 2, 2};
  constexpr double kSettledCells = 0.006;
  for (const int reach_px : kReachByRoundPx) {
    const cv::Matx33d move = step_towards(edges, slopes, area, moved, reach_px);
    moved = move * moved;
    if (corners_of(move).cells_from(corners_of(cv::Matx33d::eye())) < kSettledCells) break;
  }
  const Corners corners = corners_of(board_to_picture(start) * moved);
  if (!corners.usable()) return {corners};
  int matched = 0;
  match_edges(edges, slopes, area, moved, 1, [&](const Edge&, Point, double) { ++matched; });
  return {corners, matched / static_cast<double>(edges.size())};
}

}  // namespace ttt::vision
