#include "game/learn/menace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "game/enumerable_strategy.hpp"

namespace ttt::game {
namespace {

/// Several games may be open, because two robots may share the file. Abandoned games drop out at the far end and teach
/// nothing.
constexpr std::size_t kMostOpenGames = 16;

/// Whether `board` follows from the game so far by one move of X.
bool continues(const std::vector<Ply>& game, const Board& board) {
  const Board left = game.back().board.with(game.back().cell, Piece::kRobot);
  for (const Cell cell : left.cells(Piece::kEmpty)) {
    if (left.with(cell, Piece::kVisitor) == board) return true;
  }
  return false;
}

/// Removes and returns the latest open game that leads to `board`. It is empty for a new game.
std::vector<Ply> take_game(std::vector<std::vector<Ply>>& games, const Board& board) {
  const auto found =
      std::find_if(games.rbegin(), games.rend(), [&](const auto& game) { return continues(game, board); });
  if (found == games.rend()) return {};
  std::vector<Ply> game = std::move(*found);
  games.erase(std::next(found).base());
  return game;
}

/// With one cell left the result is certain. It is learned then, because a visitor who fills the last cell seldom
/// presses Run again, and the robot would never see the end.
std::optional<Outcome> certain_outcome(const Board& board) {
  const CellSet empty = board.cells(Piece::kEmpty);
  return outcome(board) || empty.size() != 1 ? outcome(board) : outcome(board.with(empty.nth(0), Piece::kVisitor));
}

void note_run(MenaceMemory& memory, const Board& board, std::optional<Cell> move) {
  std::vector<Ply> game = take_game(memory.open_games, board);
  if (move) game.push_back({board, *move});
  if (game.empty()) return;
  if (const std::optional<Outcome> result = certain_outcome(move ? board.with(*move, Piece::kRobot) : board)) {
    memory.matchboxes.learn(game, *result);
    memory.tally.add(*result);
    return;
  }
  memory.open_games.push_back(std::move(game));
  if (memory.open_games.size() > kMostOpenGames) memory.open_games.erase(memory.open_games.begin());
}

class Menace final : public EnumerableStrategy {
 public:
  explicit Menace(std::string path) : path_(std::move(path)), matchboxes_(read_menace(path_).matchboxes) {}

  [[nodiscard]] std::string name() const override {
    return path_ == default_menace_path() ? "menace" : "menace:" + path_;
  }

  [[nodiscard]] Offer offer(const Board& board) const override {
    const std::array<int, 9> beads = matchboxes_.beads(board);
    CellSet cells;
    for (const Cell cell : kCells) {
      if (beads[cell.index()] > 0) cells = cells.with(cell);
    }
    return {cells, kRule};
  }

  Choice choose(const Board& board, Random& random) override { return {matchboxes_.draw(board, random), kRule}; }

  void witness(const Board& board, std::optional<Cell> move) override {
    try {
      matchboxes_ = update_menace(path_, [&](MenaceMemory& memory) { note_run(memory, board, move); }).matchboxes;
    } catch (const Error& error) {
      // The piece is already on the board, and a full disk is no reason to end the game.
      log::warn(fmt::format("MENACE cannot learn from this move. {}", error.what()));
    }
  }

 private:
  static constexpr const char* kRule = "bead";

  std::string path_;
  Matchboxes matchboxes_;
};

}  // namespace

std::string default_menace_path() { return state_folder() + "/menace.json"; }

std::unique_ptr<Strategy> make_menace(const std::string& path) { return std::make_unique<Menace>(path); }

Outcome practise(Matchboxes& matchboxes, Strategy& opponent, bool moves_first, Random& random) {
  Board board;
  std::vector<Ply> plies;
  for (bool own_move = moves_first; !outcome(board); own_move = !own_move) {
    if (own_move) plies.push_back({board, matchboxes.draw(board, random)});
    board = own_move ? board.with(plies.back().cell, Piece::kRobot)
                     : board.with(ask(opponent, board.swapped(), random).cell, Piece::kVisitor);
  }
  matchboxes.learn(plies, *outcome(board));
  return *outcome(board);
}

}  // namespace ttt::game
