#include "vision/setup/lattices.hpp"

#include <algorithm>

#include "vision/camera/orientation.hpp"
#include "vision/camera/view.hpp"
#include "vision/grid/small_picture.hpp"
#include "vision/setup/blobs.hpp"

namespace ttt::vision {
namespace {

/// A piece of the pattern, and the blob that is taken for it.
struct Pairing {
  /// The place is in cells from the middle of the board.
  cv::Point2d place;
  game::Piece piece;
  const Blob* blob = nullptr;
};

struct Lattice {
  std::vector<Pairing> pairings;
  double cost = 0;
};

/// Puts first the three pieces that span the largest triangle. Returns nothing if all lie in one line.
std::vector<Pairing> pieces_widest_first(const game::Board& board) {
  std::vector<Pairing> pieces;
  for (const game::Cell cell : ~board.cells(game::Piece::kEmpty)) {
    pieces.push_back({cv::Point(cell.column() - 1, cell.row() - 1), board.at(cell)});
  }
  std::vector<Pairing> best;
  double largest = 0;
  for (std::size_t first = 0; first < pieces.size(); ++first) {
    for (std::size_t second = first + 1; second < pieces.size(); ++second) {
      for (std::size_t third = second + 1; third < pieces.size(); ++third) {
        const cv::Point2d origin = pieces[first].place;
        const double area = std::abs((pieces[second].place - origin).cross(pieces[third].place - origin));
        if (area <= largest) continue;
        largest = area;
        best = pieces;
        for (std::size_t to = 0; const std::size_t from : {first, second, third}) std::swap(best[to++], best[from]);
      }
    }
  }
  return best;
}

/// Takes the first three pairings as given, and finds a blob for each of the others. The cost grows with how far the
/// blobs are from their places, and with how unlike those of one side are.
std::optional<Lattice> complete(std::vector<Pairing> pairings, const std::vector<Blob>& blobs) {
  constexpr double kMostStretch = 1.9;
  constexpr double kLeastRadiusCells = 0.08;
  constexpr double kMostRadiusCells = 0.6;
  constexpr double kMostErrorCells = 0.38;
  const auto columns = [](cv::Point2d one, cv::Point2d other) { return cv::Matx22d(one.x, other.x, one.y, other.y); };
  const Pairing& first = pairings[0];
  const cv::Matx22d to_picture =
      columns(pairings[1].blob->middle - first.blob->middle, pairings[2].blob->middle - first.blob->middle) *
      columns(pairings[1].place - first.place, pairings[2].place - first.place).inv();
  const double cell_area = std::abs(cv::determinant(to_picture));
  if (to_picture.dot(to_picture) >= (kMostStretch + 1 / kMostStretch) * cell_area) return std::nullopt;
  const cv::Matx22d to_board = to_picture.inv();

  double cost = 0;
  for (Pairing& pairing : pairings) {
    const auto error = [&](const Blob& blob) {
      return cv::norm(to_board * (blob.middle - first.blob->middle) + first.place - pairing.place);
    };
    const auto fits = [&](const Blob& blob) {
      const double radius = blob.radius_px / std::sqrt(cell_area);
      return radius > kLeastRadiusCells && radius < kMostRadiusCells && error(blob) < kMostErrorCells;
    };
    if (pairing.blob == nullptr) {
      const auto strongest = std::ranges::find_if(blobs, fits);
      if (strongest == blobs.end()) return std::nullopt;
      pairing.blob = &*strongest;
    }
    if (!fits(*pairing.blob)) return std::nullopt;
    const Blob& model = *std::ranges::find(pairings, pairing.piece, &Pairing::piece)->blob;
    cost += error(*pairing.blob) + cv::norm(pairing.blob->contrast - model.contrast) /
                                       (cv::norm(pairing.blob->contrast) + cv::norm(model.contrast));
  }
  return Lattice{std::move(pairings), cost};
}

/// Fits a perspective by least squares. People put pieces down only roughly, so it is held back towards a view from
/// straight above.
Corners corners_through(const std::vector<Pairing>& pairings) {
  constexpr double kRestraint = 0.6;
  const cv::Point2d origin = pairings[0].blob->middle;
  const double unit = cv::norm(pairings[1].blob->middle - origin) / cv::norm(pairings[1].place - pairings[0].place);
  cv::Mat1d terms({2, 8}, {0, 0, 0, 0, 0, 0, kRestraint, 0, 0, 0, 0, 0, 0, 0, 0, kRestraint});
  cv::Mat1d targets({2, 1}, {0.0, 0.0});
  for (const auto& [from, piece, blob] : pairings) {
    const cv::Point2d to = (blob->middle - origin) / unit;
    terms.push_back(cv::Mat1d({2, 8}, {from.x, from.y, 1, 0, 0, 0, -from.x * to.x, -from.y * to.x,  //
                                       0, 0, 0, from.x, from.y, 1, -from.x * to.y, -from.y * to.y}));
    targets.push_back(cv::Mat1d({2, 1}, {to.x, to.y}));
  }
  cv::Mat1d solution;
  cv::solve(terms, targets, solution, cv::DECOMP_SVD);
  solution.push_back(1.0);
  return corners_of(cv::Matx33d(unit, 0, origin.x, 0, unit, origin.y, 0, 0, 1) * cv::Matx33d(solution[0]) *
                    cv::Matx33d(1, 0, -1.5, 0, 1, -1.5, 0, 0, 1));
}

}  // namespace

std::vector<Corners> find_lattices(const cv::Mat3b& picture, const game::Board& board) {
  constexpr int kLongestSidePx = 320;
  constexpr std::size_t kMostLattices = 12;
  constexpr double kSameLatticeCells = 0.2;
  std::vector<Pairing> pairings = pieces_widest_first(board);
  if (std::ssize(pairings) < kLeastPiecesToFindBoard) return {};
  const SmallPicture small(picture, kLongestSidePx);
  const std::vector<Blob> blobs = find_blobs(small.pixels);

  std::vector<Lattice> lattices;
  for (const Blob& first : blobs) {
    for (const Blob& second : blobs) {
      for (const Blob& third : blobs) {
        for (std::size_t at = 0; const Blob* blob : {&first, &second, &third}) pairings[at++].blob = blob;
        if (std::optional<Lattice> lattice = complete(pairings, blobs)) lattices.push_back(std::move(*lattice));
      }
    }
  }
  std::ranges::stable_sort(lattices, {}, &Lattice::cost);
  std::vector<Corners> places;
  for (const Lattice& lattice : lattices) {
    if (places.size() == kMostLattices) break;
    const std::optional<Corners> corners = small.board_in_full_picture(corners_through(lattice.pairings));
    const auto same = [&](const Corners& kept) { return cells_apart(kept, *corners) < kSameLatticeCells; };
    if (corners && std::ranges::none_of(places, same)) places.push_back(*corners);
  }
  return places;
}

}  // namespace ttt::vision
