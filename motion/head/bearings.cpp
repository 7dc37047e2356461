#include "motion/head/bearings.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace ttt::motion::head {
namespace {

constexpr std::array<Mirror, 4> kMirrors{{{false, false}, {false, true}, {true, false}, {true, true}}};
/// Two patches of one baseplate differ by up to this share of their brightness.
constexpr double kGroundSpread = 0.06;
/// The landmarks are the two reference pieces and the platform.
constexpr int kAllLandmarks = 3;

/// Returns how many landmarks are where this machine has them, or 0 if what should be bare is not.
int count_landmarks(const Inspection& inspection, const Machine& machine) {
  const Tour tour{.in_order = {{kPlatform}, {kBarePatch}, {kRobotReference}, {kVisitorReference}, {kEmptyReference}},
                  .end_at = kNeutral};
  // The head stops for each reading, even on a machine that could read in passing.
  const std::vector<Sighting> seen =
      machine.Machine::make(inspection.device, inspection.clock, Procedure::kQuick)->look(tour);

  const int ground = seen[1].light.signal;
  const double least = std::max(inspection.least_contrast, kGroundSpread * std::abs(ground));
  const auto differ = [&](std::size_t one, std::size_t other) {
    return std::abs(seen[one].light.signal - seen[other].light.signal) > least;
  };
  if (differ(4, 1) || !differ(2, 1) || !differ(3, 1) || !differ(2, 3)) return 0;
  return differ(0, 1) ? kAllLandmarks : kAllLandmarks - 1;
}

}  // namespace

Bearings find_bearings(const Inspection& inspection, const std::function<std::unique_ptr<Machine>(Mirror)>& mirrored) {
  std::array<int, kMirrors.size()> counts{};
  std::size_t best = 0;
  for (std::size_t index = 0; index < kMirrors.size() && counts[0] < kAllLandmarks; ++index) {
    const std::unique_ptr<Machine> machine = mirrored(kMirrors[index]);
    if (!machine || machine->find_contradiction()) continue;
    counts[index] = count_landmarks(inspection, *machine);
    if (counts[index] > counts[best]) best = index;
  }
  if (counts[best] == 0) return {};

  Bearings bearings{kMirrors[best][hal::kX], kMirrors[best][hal::kY]};
  for (std::size_t rival = 0; rival < kMirrors.size(); ++rival) {
    for (const hal::Motor axis : hal::kAxes) {
      if (counts[rival] == counts[best] && kMirrors[rival][axis] != kMirrors[best][axis]) bearings[axis].reset();
    }
  }
  return bearings;
}

}  // namespace ttt::motion::head
