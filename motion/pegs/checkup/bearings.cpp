#include "motion/pegs/checkup/bearings.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace ttt::motion::pegs {
namespace {

using Mirror = std::array<bool, hal::kAxisCount>;

constexpr std::array<Mirror, 4> kMirrors{{{false, false}, {false, true}, {true, false}, {true, true}}};
/// Each piece that is where it should be scores this much. A mirror image scores one more if the robot's piece is the
/// brighter, as it usually is.
constexpr int kLandmark = 2;
constexpr int kPerfect = 3 * kLandmark + 1;
/// Two patches of one baseplate differ by up to this share of their brightness.
constexpr double kGroundSpread = 0.06;

/// Returns where the sensor must be sent to see `place`, if the axes are mirrored so, or nothing if the rails are too
/// short.
std::optional<Station> image_of(Station place, Mirror mirror, const Machine& machine) {
  const Station head = machine.layout.viewpoint(place);
  std::array<int, hal::kAxisCount> shift{};
  for (const hal::Motor axis : hal::kAxes) {
    const int peg = head.along(axis);
    const int last = machine.axes[axis].pegs - 1;
    if (peg < 0 || peg > last) return std::nullopt;
    shift[axis] = mirror[axis] ? last - 2 * peg : 0;
  }
  return place + Offset{shift[hal::kX], shift[hal::kY]};
}

/// Returns how well the table fits one mirror image of the layout, from 0 to kPerfect.
int fit(Trolley& trolley, const Layout& layout, Mirror mirror, double least_contrast) {
  std::vector<Station> places;
  for (const Station place :
       {layout.platform, layout.bare_patch, layout.robot_reference, layout.visitor_reference, layout.empty_reference}) {
    const std::optional<Station> image = image_of(place, mirror, trolley.machine());
    if (!image) return 0;
    places.push_back(*image);
  }
  for (const Station place : places) trolley.stop_and_look_at(place);
  const std::vector<hal::LightReading> looks = trolley.run();

  const int ground = looks[1].signal;
  const int platform = looks[0].signal - ground;
  const int robot = looks[2].signal - ground;
  const int visitor = looks[3].signal - ground;
  const double least = std::max(least_contrast, kGroundSpread * std::abs(ground));
  const auto stands_out = [&](int difference) { return std::abs(difference) > least; };
  if (stands_out(looks[4].signal - ground)) return 0;

  const bool has_robot = stands_out(robot);
  const bool has_visitor = stands_out(visitor) && stands_out(visitor - robot);
  const bool has_supply =
      has_robot && stands_out(platform) && std::abs(platform - robot) < std::abs(platform - visitor);
  return kLandmark * (int{has_robot} + int{has_visitor} + int{has_supply}) + int{has_robot && robot > visitor};
}

}  // namespace

std::optional<Bearings> find_bearings(Trolley& trolley, const Layout& layout, double least_contrast) {
  std::array<int, kMirrors.size()> fits{};
  std::size_t best = 0;
  for (std::size_t index = 0; index < kMirrors.size() && fits[best] < kPerfect; ++index) {
    fits[index] = fit(trolley, layout, kMirrors[index], least_contrast);
    if (fits[index] > fits[best]) best = index;
  }
  if (fits[best] < 2 * kLandmark) return std::nullopt;

  Bearings bearings{kMirrors[best], {true, true}};
  for (std::size_t rival = 0; rival < kMirrors.size(); ++rival) {
    if (fits[best] - fits[rival] >= kLandmark) continue;
    for (const hal::Motor axis : hal::kAxes) {
      if (kMirrors[rival][axis] != kMirrors[best][axis]) bearings.sure[axis] = false;
    }
  }
  return bearings;
}

}  // namespace ttt::motion::pegs
