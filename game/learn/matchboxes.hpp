#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "game/board.hpp"
#include "game/rules.hpp"

namespace ttt::game {

/// A move of O, with the board before it.
struct Ply {
  Board board;
  Cell cell;
};

/// One position, which stands for its turned and mirrored images too.
struct Matchbox {
  Board board;
  /// The number of beads for each cell. Of cells that are images of each other on this board, only the lowest has
  /// beads.
  std::array<int, 9> beads{};
  /// How often the box has run empty.
  int refills = 0;

  [[nodiscard]] int total() const;
  /// Whether the box belongs to games that O begins.
  [[nodiscard]] bool moves_first() const { return board.cells(Piece::kEmpty).size() % 2 == 1; }
  bool operator==(const Matchbox&) const = default;
};

/// A count of games, with wins and losses as O sees them.
struct Tally {
  long long wins = 0;
  long long draws = 0;
  long long losses = 0;

  void add(Outcome outcome);
  [[nodiscard]] long long games() const { return wins + draws + losses; }
  bool operator==(const Tally&) const = default;
};

/// Donald Michie's MENACE of 1961: a box for each position, and a bead drawn from it for each move.
///
/// A box starts with 4, 3, 2 or 1 beads for each distinct move, on O's first to fourth turn. After a game each bead
/// that was drawn earns 3 more for a win and 1 for a draw, and is taken away for a loss. A box that loses its last bead
/// is refilled as it began. The last empty cell needs no box.
class Matchboxes {
 public:
  /// A box holds at most this many beads for one cell.
  static constexpr int kMostBeads = 1'000'000;

  Matchboxes();

  /// Returns all the boxes, starting with the positions that have the fewest pieces.
  [[nodiscard]] std::span<const Matchbox> boxes() const { return boxes_; }

  /// The beads for each cell of `board` as it lies. O must have the move.
  [[nodiscard]] std::array<int, 9> beads(const Board& board) const;
  [[nodiscard]] Cell draw(const Board& board, Random& random) const;
  void learn(std::span<const Ply> plies, Outcome outcome);

  /// Puts a stored box in its place. Returns false if it is not one that learning could have made.
  [[nodiscard]] bool restore(const Matchbox& box);

 private:
  std::vector<Matchbox> boxes_;
};

}  // namespace ttt::game
