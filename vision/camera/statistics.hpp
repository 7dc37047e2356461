#pragma once

#include <opencv2/core.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace ttt::vision {

/// Returns the value below which `share` of the values lie. There must be at least one.
[[nodiscard]] inline float quantile(std::vector<float> values, double share) {
  const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

/// Returns the median of each channel.
template <typename Colours>
[[nodiscard]] cv::Vec3f median_colour(const Colours& colours) {
  std::array<std::vector<float>, 3> channels;
  for (const auto& colour : colours) {
    for (int channel = 0; channel < 3; ++channel) channels[channel].push_back(colour[channel]);
  }
  return {quantile(channels[0], 0.5), quantile(channels[1], 0.5), quantile(channels[2], 0.5)};
}

}  // namespace ttt::vision
