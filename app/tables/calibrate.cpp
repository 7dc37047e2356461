#include <fmt/core.h>

#include <algorithm>

#include "app/console.hpp"
#include "app/tables/bench.hpp"
#include "app/tables/specs.hpp"
#include "app/tables/tables.hpp"

namespace ttt::app::tables {

namespace {

using boards::core::MoleOrders;
using boards::core::MoleStatus;

constexpr hal::Milliseconds kSettle{100};
constexpr hal::Milliseconds kMeasure{400};
/// Between the highest hover and the lowest touch. Half of it is the least that the config takes.
constexpr int kLeastGapCounts = 8;
constexpr int kHighestThreshold = 200;

struct Range {
  int least = boards::core::kMostCounts;
  int most = 0;
};

/// How far above its rest a pad reads, once the person has done `task`.
Range measure(Bench& bench, const MoleOrders& orders, game::Cell pad, std::string_view task) {
  if (!bench.invite(fmt::format("{} pad {}, and meanwhile press Enter.", task, pad.number))) {
    throw refusal("nobody_there", "Calibrating needs somebody at the table.", "Run it in a terminal.");
  }
  Range range;
  bench.hold<MoleStatus>(orders, kSettle);
  bench.watch<MoleStatus>(orders, kMeasure, [&](const MoleStatus& now) {
    const int rise = now.counts[pad.index()] - now.rest_counts[pad.index()];
    range = {std::min(range.least, rise), std::max(range.most, rise)};
    return false;
  });
  return range;
}

int find_threshold(Bench& bench, const MoleOrders& orders, game::Cell pad) {
  auto* const model = bench.model<boards::MoleModel>();
  if (model != nullptr) model->hover(game::CellSet().with(pad));
  const int hover = measure(bench, orders, pad, "Hold a flat hand just above").most;
  if (model != nullptr) model->touch(game::CellSet().with(pad), static_cast<int>((2 * kSettle + kMeasure).count()));
  const int touch = measure(bench, orders, pad, "Rest a fingertip lightly on").least;
  if (touch - hover >= kLeastGapCounts) return std::min((hover + touch) / 2, kHighestThreshold);
  throw refusal("pad_inseparable",
                fmt::format("Pad {} reads {} under a hovering hand and {} under a finger, which is too close.",
                            pad.number, hover, touch),
                "Make its cover thinner or its wire shorter, and try again.");
}

}  // namespace

int calibrate_pads(const controller::Config& config, Seed seed, bool json) {
  Bench bench(config, config, seed, json);
  MoleOrders orders = mole_spec(config).orders({});
  std::ranges::fill(orders.touch_counts, 0);
  bench.connection.link().connect();
  bench.hold<MoleStatus>(orders, kMeasure);

  std::vector<int> counts;
  counts.reserve(game::kCells.size());
  for (const game::Cell pad : game::kCells) counts.push_back(find_threshold(bench, orders, pad));
  if (json) {
    say(JsonObject().set("touch_counts", counts));
    return kExitDone;
  }
  say("# Put these in the [mole] section of the config.");
  std::size_t first = 0;
  for (const char* const row : {"top", "middle", "bottom"}) {
    say(fmt::format("{}_touch_counts = [{}, {}, {}]", row, counts[first], counts[first + 1], counts[first + 2]));
    first += 3;
  }
  return kExitDone;
}

}  // namespace ttt::app::tables
