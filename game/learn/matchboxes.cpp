#include "game/learn/matchboxes.hpp"

#include <algorithm>
#include <numeric>

#include "game/symmetry.hpp"

namespace ttt::game {
namespace {

/// The lowest of the cells that are the same move as `cell`, because the board is symmetric.
Cell merged(const Board& board, Cell cell) {
  Cell lowest = cell;
  for (const Symmetry symmetry : kSymmetries) {
    if (symmetry(cell) < lowest && symmetry(board) == board) lowest = symmetry(cell);
  }
  return lowest;
}

/// The boxes as they are before any learning, with an index to find each.
struct StartingBoxes {
  std::vector<Matchbox> fresh;
  /// This maps the index_of() a standard board to the place of its box in `fresh`.
  std::array<std::optional<std::uint16_t>, kArrangements> places{};
};

const StartingBoxes& starting_boxes() {
  static const StartingBoxes made = [] {
    StartingBoxes result;
    for (const Board& board : standard_positions()) {
      if (board.cells(Piece::kEmpty).size() < 2) continue;
      Matchbox box{board};
      for (const Cell cell : board.cells(Piece::kEmpty)) {
        box.beads[merged(board, cell).index()] = 4 - board.cells(Piece::kRobot).size();
      }
      result.places[index_of(board)] = static_cast<std::uint16_t>(result.fresh.size());
      result.fresh.push_back(box);
    }
    return result;
  }();
  return made;
}

int reward(Outcome outcome) {
  if (outcome == Outcome::kDraw) return 1;
  return outcome == Outcome::kRobot ? 3 : -1;
}

}  // namespace

int Matchbox::total() const { return std::accumulate(beads.begin(), beads.end(), 0); }

void Tally::add(Outcome outcome) {
  if (outcome == Outcome::kRobot) ++wins;
  if (outcome == Outcome::kDraw) ++draws;
  if (outcome == Outcome::kVisitor) ++losses;
}

Matchboxes::Matchboxes() : boxes_(starting_boxes().fresh) {}

std::array<int, 9> Matchboxes::beads(const Board& board) const {
  const Symmetry symmetry = to_standard(board);
  const std::optional<std::uint16_t> place = starting_boxes().places[index_of(symmetry(board))];
  std::array<int, 9> counts{};
  for (const Cell cell : board.cells(Piece::kEmpty)) {
    counts[cell.index()] = place ? boxes_[*place].beads[symmetry(cell).index()] : 1;
  }
  return counts;
}

Cell Matchboxes::draw(const Board& board, Random& random) const {
  const std::array<int, 9> counts = beads(board);
  int bead = random.below(std::accumulate(counts.begin(), counts.end(), 0));
  for (const Cell cell : kCells) {
    bead -= counts[cell.index()];
    if (bead < 0) return cell;
  }
  return {};
}

void Matchboxes::learn(std::span<const Ply> plies, Outcome outcome) {
  for (const Ply& ply : plies) {
    const Symmetry symmetry = to_standard(ply.board);
    const std::optional<std::uint16_t> place = starting_boxes().places[index_of(symmetry(ply.board))];
    if (!place) continue;
    Matchbox& box = boxes_[*place];
    int& count = box.beads[merged(box.board, symmetry(ply.cell)).index()];
    count = std::clamp(count + reward(outcome), 0, kMostBeads);
    if (box.total() > 0) continue;
    box.beads = starting_boxes().fresh[*place].beads;
    box.refills = std::min(box.refills, kMostBeads - 1) + 1;
  }
}

bool Matchboxes::restore(const Matchbox& box) {
  const std::optional<std::uint16_t> place = starting_boxes().places[index_of(box.board)];
  if (!place || box.refills < 0) return false;
  for (const Cell cell : kCells) {
    const int most = starting_boxes().fresh[*place].beads[cell.index()] > 0 ? kMostBeads : 0;
    if (box.beads[cell.index()] < 0 || box.beads[cell.index()] > most) return false;
  }
  if (box.total() == 0) return false;
  boxes_[*place] = box;
  return true;
}

}  // namespace ttt::game
