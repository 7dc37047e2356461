// How fast `perfect` decides beside a plain search, and how fast the arena plays.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>

#include "game/arena.hpp"

namespace ttt::game {
namespace {

/// Negamax with alpha-beta cut-offs, on the same bit boards, with no table and no move ordering. It scores as `perfect`
/// does, so that it too finds the quickest win.
class AlphaBeta : public Strategy {
 public:
  [[nodiscard]] std::string name() const override { return "alpha-beta"; }

  Choice choose(const Board& board, Random& /*random*/) override {
    Cell best{};
    search(board, -10, 10, best);
    return {best, ""};
  }

 private:
  static int search(const Board& board, int alpha, int beta, Cell& best) {
    const CellSet empty = board.cells(Piece::kEmpty);
    if (has_line(board, Piece::kVisitor)) return -1 - empty.size();
    if (empty.empty()) return 0;
    for (const Cell cell : empty) {
      Cell reply{};
      const int score = -search(board.with(cell, Piece::kRobot).swapped(), -beta, -alpha, reply);
      if (score > alpha) best = cell;
      alpha = std::max(alpha, score);
      if (alpha >= beta) break;
    }
    return alpha;
  }
};

/// CPU seconds for one decision in each of the 4,520 positions.
double time_all_positions(Strategy& strategy) {
  constexpr int kRounds = 20;
  Random random(1);
  const std::vector<Board>& positions = robot_positions();
  const std::clock_t start = std::clock();
  for (int round = 0; round < kRounds; ++round) {
    for (const Board& board : positions) benchmark::DoNotOptimize(strategy.choose(board, random));
  }
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kRounds;
}

void perfect_against_alpha_beta(benchmark::State& state) {
  const auto perfect = make_strategy("perfect");
  AlphaBeta plain;
  double table_s = 0;
  double search_s = 0;
  while (state.KeepRunning()) {
    table_s += time_all_positions(*perfect);
    search_s += time_all_positions(plain);
  }
  const double decisions = static_cast<double>(state.iterations()) * static_cast<double>(robot_positions().size());
  state.counters["perfect_ns"] = 1e9 * table_s / decisions;
  state.counters["alpha_beta_ns"] = 1e9 * search_s / decisions;
  state.counters["times_as_fast"] = search_s / table_s;
}
BENCHMARK(perfect_against_alpha_beta);

void arena_of_built_ins(benchmark::State& state) {
  const std::vector<std::string> entries{"flat", "perfect", "random", "easy", "medium"};
  constexpr int kGames = 5000;
  while (state.KeepRunning()) benchmark::DoNotOptimize(play_tournament(entrants_named(entries), {.games = kGames}));
  const auto games = static_cast<double>(entries.size() * (entries.size() - 1) * kGames);
  state.counters["games_per_cpu_s"] = benchmark::Counter(games, benchmark::Counter::kIsIterationInvariantRate);
}
BENCHMARK(arena_of_built_ins)->MeasureProcessCPUTime();

}  // namespace
}  // namespace ttt::game
