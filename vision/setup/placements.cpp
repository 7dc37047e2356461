#include "vision/setup/placements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/log.hpp"
#include "vision/camera/mat.hpp"
#include "vision/grid/grids.hpp"
#include "vision/setup/lattices.hpp"
#include "vision/setup/likeness.hpp"

namespace ttt::vision {
namespace {

/// A place where the board may be.
struct Site {
  Corners corners;
  /// How well the cells there fit the board, in each of Orientation::all().
  std::array<double, 8> fits{};
  /// How far the way in which the site was found can be trusted, from 0 to 1.
  double weight = 1;
  enum class Clue { kPlainGrid, kCommonGrid, kPieces } clue = Clue::kPlainGrid;

  [[nodiscard]] double best_fit() const { return std::ranges::max(fits); }
  [[nodiscard]] double rank() const { return weight * best_fit(); }
};

Site site_at(const cv::Mat3b& picture, const game::Board& board, const Corners& corners, double weight) {
  const Likeness likeness(picture, corners);
  Site site{.corners = corners, .weight = weight};
  std::ranges::transform(Orientation::all(), site.fits.begin(),
                         [&](const Orientation& orientation) { return likeness.fit(orientation.seen(board)); });
  return site;
}

/// Lines mark out the cells more exactly than pieces do, and so rank above them, unless the picture is full of others
/// as clear, as a studded baseplate is. Then the pieces must make a strong case.
std::vector<Site> sites_in(const cv::Mat3b& picture, const game::Board& board) {
  constexpr double kWeightOfBorders = 0.8;
  constexpr double kWeightOfLattice = 0.75;
  constexpr double kWeightOfCommonGrid = 0.6;
  constexpr double kLeastFitOfPlainGrid = 0.2;
  constexpr double kLeastFitOtherwise = 0.55;
  constexpr std::size_t kMostGrids = 8;
  const bool enough_pieces = (~board.cells(game::Piece::kEmpty)).size() >= kLeastPiecesToFindBoard;

  std::vector<Site> sites;
  const auto add = [&](const Corners& corners, double weight, Site::Clue clue) {
    Site site = site_at(picture, board, corners, weight);
    site.clue = clue;
    if (site.best_fit() >= (clue == Site::Clue::kPlainGrid ? kLeastFitOfPlainGrid : kLeastFitOtherwise))
      sites.push_back(site);
  };
  const auto add_grids = [&](const std::vector<Grid>& grids, double weight, double least_full_clearness) {
    for (const Grid& grid : std::span(grids).first(std::min(grids.size(), kMostGrids))) {
      const bool plain = stands_out(grid, grids);
      if (!plain && !enough_pieces) continue;
      const double share = grid.clearness / std::max(grids[0].clearness, least_full_clearness);
      add(grid.corners, weight * share * (plain ? 1 : kWeightOfCommonGrid),
          plain ? Site::Clue::kPlainGrid : Site::Clue::kCommonGrid);
    }
  };
  // Lines have borders of about their own clearness. If other borders are far clearer, the lines are there by chance.
  constexpr double kLeastShareOfBorders = 0.5;
  const std::vector<Grid> borders = find_grids(picture, {LineKind::kBorder});
  add_grids(find_line_grids(picture), 1, borders.empty() ? 0 : kLeastShareOfBorders * borders[0].clearness);
  add_grids(borders, kWeightOfBorders, 0);
  for (const Corners& corners : find_lattices(picture, board)) add(corners, kWeightOfLattice, Site::Clue::kPieces);
  std::ranges::stable_sort(sites, std::greater(), &Site::rank);
  return sites;
}

/// The picture is taken to be upright unless the pieces speak clearly for one other orientation.
void add_placements(const Site& site, bool only_site, std::vector<Placement>& placements) {
  constexpr double kUprightShareOfBest = 0.6;
  constexpr double kRivalShareOfBest = 0.9;
  constexpr double kLeastFitWhenTurned = 0.4;
  const double best = site.best_fit();
  const bool upright = best < kLeastFitWhenTurned || site.fits[0] >= kUprightShareOfBest * best;
  const auto near_best = [&](double fit) { return best >= kLeastFitWhenTurned && fit >= kRivalShareOfBest * best; };
  const bool alone = std::ranges::count_if(site.fits, near_best) == 1;
  if (upright) placements.push_back({site.corners, {}, only_site});
  for (std::size_t at = 1; at < site.fits.size(); ++at) {
    if (near_best(site.fits[at]))
      placements.push_back({site.corners, Orientation::all()[at], only_site && alone && !upright});
  }
}

}  // namespace

std::vector<Placement> find_placements(const hal::Image& image, const game::Board& board,
                                       const std::optional<Corners>& corners) {
  constexpr double kRivalShareOfRank = 0.85;
  constexpr double kSameSiteCells = 0.7;
  constexpr std::size_t kMostSites = 3;
  const cv::Mat3b picture = as_mat(image);
  std::vector<Placement> placements;
  if (corners) {
    add_placements(site_at(picture, board, *corners, 1), true, placements);
    return placements;
  }
  if (board.cells(board.at({1})).size() == 9) {
    if (const std::optional<Grid> grid = find_plain_grid(picture)) placements.push_back({grid->corners, {}, true});
    return placements;
  }

  std::vector<Site> rivals;
  for (const Site& site : sites_in(picture, board)) {
    if (rivals.size() == kMostSites || (!rivals.empty() && site.rank() < kRivalShareOfRank * rivals[0].rank())) break;
    log::debug(fmt::format("The board may be at {}, with a fit of {:.2f} and a weight of {:.2f}.", site.corners.text(),
                           site.best_fit(), site.weight));
    const auto same = [&](const Site& kept) { return cells_apart(kept.corners, site.corners) < kSameSiteCells; };
    const auto kept = std::ranges::find_if(rivals, same);
    if (kept == rivals.end()) {
      rivals.push_back(site);
    } else if (kept->clue == Site::Clue::kPieces && site.clue == Site::Clue::kPlainGrid) {
      // Cells that are drawn round the pieces fit them best, however carelessly they lie, but may miss a part of the
      // true cells.
      kept->corners = headed_like(site.corners, kept->corners);
      kept->clue = site.clue;
    }
  }
  for (const Site& site : rivals) add_placements(site, rivals.size() == 1, placements);
  return placements;
}

}  // namespace ttt::vision
