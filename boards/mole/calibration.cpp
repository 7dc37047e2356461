#include "boards/mole/calibration.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "boards/grid/tester.hpp"
#include "boards/mole/error_codes.hpp"
#include "boards/mole/model.hpp"

namespace ttt::boards {

namespace {

using core::MoleCommand;
using core::MoleStatus;

constexpr hal::Milliseconds kSettle{100};
constexpr hal::Milliseconds kMeasure{400};
/// The lowest touch must read this far above the highest hover. Half of it is the least that the config takes.
constexpr int kLeastGapCounts = 8;
constexpr int kHighestThreshold = 200;

struct Range {
  int least = core::kMostCounts;
  int most = 0;
};

/// Returns how far above its rest a pad reads, once the person has done `task`.
Range measure(Tester& tester, const MoleCommand& command, Cell pad, std::string_view task) {
  if (!tester.invite(fmt::format("{} pad {}, and meanwhile press Enter.", task, pad.number))) {
    throw refusal(codes::kNobodyThere, "Calibrating needs somebody at the table.", "Run it in a terminal.");
  }
  Range range;
  tester.hold<MoleStatus>(command, kSettle);
  tester.watch<MoleStatus>(command, kMeasure, [&](const MoleStatus& now) {
    const int rise = now.counts[pad.index()] - now.rest_counts[pad.index()];
    range = {std::min(range.least, rise), std::max(range.most, rise)};
    return false;
  });
  return range;
}

int find_threshold(Tester& tester, const MoleCommand& command, Cell pad) {
  auto* const model = tester.model<MoleModel>();
  if (model != nullptr) model->hover(CellSet().with(pad));
  const int hover = measure(tester, command, pad, "Hold a flat hand just above").most;
  if (model != nullptr) model->touch(CellSet().with(pad), static_cast<int>((2 * kSettle + kMeasure).count()));
  const int touch = measure(tester, command, pad, "Rest a fingertip lightly on").least;
  if (touch - hover >= kLeastGapCounts) return std::min((hover + touch) / 2, kHighestThreshold);
  throw refusal(codes::kPadInseparable,
                fmt::format("Pad {} reads {} under a hovering hand and {} under a finger, which is too close.",
                            pad.number, hover, touch),
                "Make its cover thinner or its wire shorter, and try again.");
}

}  // namespace

std::vector<int> calibrate_pads(const MoleSettings& settings, TableHost& host, Person& person, const StopFlag& stop) {
  Checkup checkup(person);
  Tester tester(host.uno(), checkup, stop);
  MoleCommand command = settings.command({});
  std::ranges::fill(command.touch_counts, 0);
  host.uno().link().connect();
  tester.hold<MoleStatus>(command, kMeasure);

  std::vector<int> counts;
  counts.reserve(game::kCells.size());
  for (const Cell pad : game::kCells) counts.push_back(find_threshold(tester, command, pad));
  return counts;
}

}  // namespace ttt::boards
