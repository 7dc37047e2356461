// How the CPU time and the peak memory of `ttt replay` grow from 10,000 scans or turns to 100,000.

#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "base/files.hpp"
#include "game/catalogue.hpp"
#include "replay/report/scan_export.hpp"
#include "rig/rig.hpp"

namespace ttt {
namespace {

constexpr int kTurnsInBlock = 100;

struct Input {
  std::string header;
  /// kTurnsInBlock different turns or rows, to be repeated.
  std::string block;
};

/// The same simulated turns as a log and as a scan table.
std::array<Input, 2> make_inputs() {
  const std::string stem = std::filesystem::temp_directory_path() / ("ttt-replay-" + std::to_string(::getpid()));
  controller::Config config;
  config.recording.file = stem + ".jsonl";
  replay::ScanExport table(stem + ".csv");
  Random random(1);
  const StopFlag stop;
  for (Seed seed = 0; seed < kTurnsInBlock; ++seed) {
    rig::Rig rig(config, seed, stop);
    rig.simulated()->plant().pieces().lay_out(random.pick(game::robot_positions()));
    rig.simulated()->plant().pieces().supply();
    table.add({.seed = seed, .result = rig.press_run(*game::make_strategy("flat"), seed)});
  }
  table.finish();
  const auto take = [](const std::string& path) {
    std::string text = read_file(path, "input", 10 * kMebibyte);
    std::filesystem::remove(path);
    return text;
  };
  const std::string rows = take(stem + ".csv");
  const std::size_t first_row = rows.find('\n') + 1;
  return {{{"", take(stem + ".jsonl")}, {rows.substr(0, first_row), rows.substr(first_row)}}};
}

struct Cost {
  double cpu_s;
  double peak_mb;
};

/// This is read from /proc, because the peak that wait4() gives includes that of the parent.
double peak_mb(pid_t process) {
  std::ifstream status("/proc/" + std::to_string(process) + "/status");
  double kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kibibytes;
  }
  return kibibytes * kKibibyte / 1e6;
}

/// Through a pipe, since 100,000 turns would take 700 MB of disk.
Cost replay(const Input& input, int count) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
  Descriptor theirs(ends[0]);
  Descriptor ours(ends[1]);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  std::array<std::string, 4> words{program_folder() + "/../ttt", "replay", "--json", "/dev/stdin"};
  const std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(), words[3].data(), nullptr};
  pid_t child = 0;
  bool well = ::posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  theirs.close();

  well = well && ours.write_all(input.header);
  for (int sent = 0; well && sent < count; sent += kTurnsInBlock) well = ours.write_all(input.block);
  const double peak = peak_mb(child);
  ours.close();
  int status = 0;
  rusage usage{};
  if (!well || ::wait4(child, &status, 0, &usage) != child || status != 0)
    throw std::runtime_error("ttt replay failed");
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {seconds(usage.ru_utime) + seconds(usage.ru_stime), peak};
}

void scaling(benchmark::State& state, std::size_t kind) {
  static const std::array<Input, 2> kInputs = make_inputs();
  while (state.KeepRunning()) {
    // The short run is made before and after the long one, which evens out a change in the machine's load.
    const Cost before = replay(kInputs.at(kind), 10'000);
    const Cost large = replay(kInputs.at(kind), 100'000);
    const double small_s = (before.cpu_s + replay(kInputs.at(kind), 10'000).cpu_s) / 2;
    state.counters = {{"10k_cpu_s", small_s},
                      {"100k_cpu_s", large.cpu_s},
                      {"time_ratio", large.cpu_s / small_s},
                      {"10k_mb", before.peak_mb},
                      {"100k_mb", large.peak_mb}};
  }
}

BENCHMARK_CAPTURE(scaling, scan_table, 1)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(scaling, turn_log, 0)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace ttt
