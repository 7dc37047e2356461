#include "controller/slow_lamp.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "controller/error_codes.hpp"

namespace ttt::controller {

bool lamp_seems_slow(std::span<const hal::LightReading> looks) {
  constexpr std::size_t kFewestLooks = 5;
  constexpr double kLeastAfterglow = 0.04;
  /// Five looks in six must be within this share of the median.
  constexpr double kMostScatter = 0.35;
  if (looks.size() < kFewestLooks) return false;
  std::vector<double> shares;
  for (const hal::LightReading look : looks) shares.push_back(look.signal > 0 ? 1.0 * look.unrest / look.signal : 0);
  std::ranges::sort(shares);
  const double median = shares[shares.size() / 2];
  const auto alike =
      std::ranges::count_if(shares, [&](double share) { return std::abs(share - median) <= kMostScatter * median; });
  return median >= kLeastAfterglow && 6 * alike >= 5 * std::ssize(shares);
}

Error slow_lamp_refusal() {
  return refusal(codes::kLampTooSlow,
                 "The two dark readings of each look differ alike, most likely because the lamp takes longer to go out "
                 "than light.lamp_warm_up_ms allows.",
                 "Run `ttt setup`, or raise light.lamp_warm_up_ms.");
}

}  // namespace ttt::controller
