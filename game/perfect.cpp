#include "game/perfect.hpp"

#include <algorithm>

#include "game/enumerable_strategy.hpp"
#include "game/symmetry.hpp"

namespace ttt::game {
namespace {

struct Solved {
  /// The score is positive for a win and negative for a loss. Its size is one more than the cells left empty at the
  /// end.
  int score = 0;
  CellSet best;
  CellSet sound;
};

int sign(int score) { return std::clamp(score, -1, 1); }

/// The score for O, which is to move. Each position is searched once.
int solve(const Board& board, std::vector<Solved>& table) {
  const CellSet empty = board.cells(Piece::kEmpty);
  Solved& solved = table[index_of(board)];
  if (!solved.best.empty()) return solved.score;
  if (has_line(board, Piece::kVisitor)) return -1 - empty.size();
  if (empty.empty()) return 0;

  std::array<int, 9> scores{};
  solved.score = -10;
  for (const Cell cell : empty) {
    scores[cell.index()] = -solve(board.with(cell, Piece::kRobot).swapped(), table);
    solved.score = std::max(solved.score, scores[cell.index()]);
  }
  for (const Cell cell : empty) {
    if (scores[cell.index()] == solved.score) solved.best = solved.best.with(cell);
    if (sign(scores[cell.index()]) == sign(solved.score)) solved.sound = solved.sound.with(cell);
  }
  return solved.score;
}

const std::vector<Solved>& solved_game() {
  static const std::vector<Solved> table = [] {
    std::vector<Solved> entries(kArrangements);
    solve(Board(), entries);
    return entries;
  }();
  return table;
}

class Perfect final : public EnumerableStrategy {
 public:
  [[nodiscard]] std::string name() const override { return "perfect"; }

  [[nodiscard]] Offer offer(const Board& board) const override {
    static constexpr std::array<std::string_view, 3> kRules{"slowest-loss", "hold-the-draw", "quickest-win"};
    const Solved& solved = (*table_)[index_of(board)];
    const int rule = 1 + sign(solved.score);
    return {solved.best, kRules[static_cast<std::size_t>(rule)]};
  }

 private:
  const std::vector<Solved>* table_ = &solved_game();
};

}  // namespace

CellSet sound_cells(const Board& board) { return solved_game()[index_of(board)].sound; }

std::unique_ptr<Strategy> make_perfect() { return std::make_unique<Perfect>(); }

}  // namespace ttt::game
