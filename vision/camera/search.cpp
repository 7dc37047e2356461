#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cstring>
#include <numbers>

#include "vision/camera/edges.hpp"

namespace ttt::vision {
namespace {

constexpr int kDirections = 16;
/// Votes are summed in bytes, which limits how many edges may vote.
constexpr int kFullVote = 2;
constexpr std::size_t kMostVoters = 255 / kFullVote;
constexpr std::size_t kCandidates = 8;
constexpr std::array kScalesTried{0.8, 0.9, 1.0, 1.11, 1.24};
constexpr double kDegree = std::numbers::pi / 180;

/// Votes are added this many at a time, so every row of them or of their sums has as many spare bytes after its end.
constexpr int kBlock = 16;

using VoteMaps = std::array<cv::Mat1b, kDirections>;

/// Returns the part of the plane that the picture shows, as far as a board might have moved, in pixels of a coarse
/// view.
cv::Rect search_area(cv::Size picture, const Corners& plane) {
  constexpr int kFarthestPx = 9 * kCoarseCellPx;
  constexpr int kOverhangPx = 2 * kCoarseCellPx;
  const cv::Rect widest = grown({0, 0, 3 * kCoarseCellPx, 3 * kCoarseCellPx}, kFarthestPx);
  const cv::Rect seen = cv::boundingRect(seen_part(picture, plane, widest, kCoarseCellPx)) + widest.tl();
  return grown(seen, kOverhangPx);
}

cv::Mat1b no_votes(cv::Size size) {
  return cv::Mat1b(size.height, size.width + kBlock, uchar{0}).colRange(0, size.width);
}

int direction_of(cv::Vec2d facing) {
  return cvRound(std::atan2(facing[1], facing[0]) / (360 * kDegree) * kDirections + kDirections) % kDirections;
}

/// For each direction, maps the vote that an edge gets on each pixel. The vote is full on an edge of the picture that
/// faces that way, and half beside one.
VoteMaps vote_maps(const cv::Mat2f& slopes, double least_steepness) {
  VoteMaps maps;
  for (cv::Mat1b& map : maps) map = no_votes(slopes.size());
  for (int y = 0; y < slopes.rows; ++y) {
    for (int x = 0; x < slopes.cols; ++x) {
      if (cv::norm(slopes(y, x)) < least_steepness) continue;
      const int direction = direction_of(slopes(y, x));
      for (const int near : {kDirections - 1, 0, 1}) maps[(direction + near) % kDirections](y, x) = kFullVote / 2;
    }
  }
  for (cv::Mat1b& map : maps) {
    cv::Mat1b beside;
    cv::dilate(map, beside, cv::Mat());
    map += beside;
  }
  return maps;
}

struct Candidate {
  Corners corners;
  double votes;
};

/// Adds in whole blocks, and so may go beyond the end of each row. The rows are too short for cv::add() to pay.
void add_votes(cv::Mat1b sums, const cv::Mat1b& votes) {
  using Block = uchar __attribute__((vector_size(kBlock)));
  const int width = sums.cols;
  for (int y = 0, rows = sums.rows; y < rows; ++y) {
    uchar* const sum_row = sums[y];
    const uchar* const vote_row = votes[y];
    for (int x = 0; x < width; x += kBlock) {
      Block sum{};
      Block vote{};
      std::memcpy(&sum, sum_row + x, kBlock);
      std::memcpy(&vote, vote_row + x, kBlock);
      sum += vote;
      std::memcpy(sum_row + x, &sum, kBlock);
    }
  }
}

/// Tries the board at every shift, in one pose. `pose` leads from the board to pixels of the maps.
std::pair<cv::Point, double> best_shift(const std::vector<Edge>& voters, const VoteMaps& maps,
                                        const cv::Matx33d& pose) {
  constexpr double kTangentStepCells = 0.01;
  const cv::Rect whole({}, maps[0].size());
  const Point middle = transformed(pose, {1.5, 1.5});
  cv::Mat1b votes = no_votes(whole.size());
  for (const Edge& edge : voters) {
    const Point at = transformed(pose, {edge.at[0], edge.at[1]});
    const Point along = transformed(
        pose, {edge.at[0] - kTangentStepCells * edge.facing[1], edge.at[1] + kTangentStepCells * edge.facing[0]});
    const cv::Point offset(cvRound(at.x - middle.x), cvRound(at.y - middle.y));
    const cv::Rect part = whole & (whole - offset);
    if (part.empty()) continue;
    const cv::Mat1b& map = maps[direction_of({along.y - at.y, at.x - along.x})];
    add_votes(votes(part), map(part + offset));
  }
  std::pair<cv::Point, double> best;
  cv::minMaxLoc(votes, nullptr, &best.second, nullptr, &best.first);
  return best;
}

/// Keeps the best of each group of candidates that lie close together.
std::vector<Corners> distinct_best(std::vector<Candidate> candidates) {
  constexpr double kSameCandidateCells = 0.3;
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::votes);
  std::vector<Corners> best;
  for (const Candidate& candidate : candidates) {
    const auto near = [&](const Corners& taken) { return candidate.corners.cells_from(taken) < kSameCandidateCells; };
    if (best.size() < kCandidates && std::ranges::none_of(best, near)) best.push_back(candidate.corners);
  }
  return best;
}

}  // namespace

std::vector<Corners> search_edges(const std::vector<Edge>& edges, const cv::Mat3b& picture, const Corners& start,
                                  const Corners& plane) {
  // An edge of the picture counts if it has this share of the steepness of the voters' lower quartile.
  constexpr double kLeastShareOfQuartile = 0.5;
  constexpr int kMostTurnDegrees = 45;
  constexpr int kTurnStepDegrees = 5;

  if (edges.empty() || !start.usable()) return {};
  std::vector<Edge> voters;
  const std::size_t count = std::min(edges.size(), kMostVoters);
  voters.reserve(count);
  for (std::size_t at = 0; at < count; ++at) voters.push_back(edges[at * edges.size() / count]);
  std::ranges::stable_sort(voters, {}, &Edge::steepness);

  const cv::Rect area = search_area(picture.size(), plane);
  const VoteMaps maps = vote_maps(slopes_of(rectify(picture, plane, area, kCoarseCellPx)),
                                  kLeastShareOfQuartile * voters[count / 4].steepness);
  const cv::Matx33d map_to_picture = board_to_picture(plane) * view_to_board(area, kCoarseCellPx);
  const cv::Matx33d unmoved = map_to_picture.inv() * board_to_picture(start);

  std::vector<Candidate> candidates;
  for (int degrees = -kMostTurnDegrees; degrees <= kMostTurnDegrees; degrees += kTurnStepDegrees) {
    for (const double scale : kScalesTried) {
      const double cosine = scale * std::cos(degrees * kDegree);
      const double sine = scale * std::sin(degrees * kDegree);
      const cv::Matx33d pose = cv::Matx33d(cosine, -sine, 0, sine, cosine, 0, 0, 0, 1) * unmoved;
      const auto [place, votes] = best_shift(voters, maps, pose);
      const Point middle = transformed(pose, {1.5, 1.5});
      const cv::Matx33d shift(1, 0, place.x - middle.x, 0, 1, place.y - middle.y, 0, 0, 1);
      candidates.push_back({corners_of(map_to_picture * shift * pose), votes});
    }
  }
  return distinct_best(std::move(candidates));
}

}  // namespace ttt::vision
