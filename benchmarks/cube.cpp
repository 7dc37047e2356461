// This measures the share of a core that the cube takes in real time, with its emulator and all its processes.

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <thread>

#include "boards/cube/pacer.hpp"
#include "boards/cube/solver.hpp"

namespace ttt::boards::cube {
namespace {

/// A child's time is counted once it has ended.
double cpu_seconds() {
  double seconds = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage used{};
    ::getrusage(who, &used);
    for (const timeval time : {used.ru_utime, used.ru_stime}) {
      seconds += static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
    }
  }
  return seconds;
}

/// Plays for 20 s with a twist each second. Starting and ending the processes is part of the cost.
void eight_modules(benchmark::State& state, const char* name) {
  constexpr int kBeatsInSecond = 50;
  constexpr int kSeconds = 20;
  benchmark::DoNotOptimize(states_by_distance());
  Random random(fresh_seed());
  const double before = cpu_seconds();
  while (state.KeepRunning()) {
    Emulator emulator({}, true, {});
    Game game(emulator, {load_script(name), 11, fresh_seed()}, [](std::size_t, std::string_view) {});
    for (Pacer pacer; game.beats() < std::int64_t{kSeconds} * kBeatsInSecond;) {
      std::this_thread::sleep_for(pacer.time_to_beat());
      if (!pacer.take_beat(1)) continue;
      game.beat();
      if (game.beats() % kBeatsInSecond == 0) game.twist(random.pick(kTwists));
    }
    if (game.modules_stopped() > 0) state.SkipWithError("A module has stopped.");
  }
  state.counters["percent_of_a_core"] = 100 * (cpu_seconds() - before) / kSeconds;
}
BENCHMARK_CAPTURE(eight_modules, pipes, "pipes")->Iterations(1);
BENCHMARK_CAPTURE(eight_modules, ladybird, "ladybird")->Iterations(1);

}  // namespace
}  // namespace ttt::boards::cube
