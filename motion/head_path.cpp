#include "motion/head_path.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace ttt::motion {

using hal::Milliseconds;

std::string_view name(Waypoint::Event event) {
  constexpr std::array kNames{"", "look", "open", "close"};
  return kNames.at(static_cast<std::size_t>(event));
}

void fit_path(std::vector<Waypoint>& path, Milliseconds took, bool finished) {
  if (finished) {
    const Milliseconds planned = std::max(path.back().time, Milliseconds(1));
    for (Waypoint& point : path) point.time = point.time * took.count() / planned.count();
    return;
  }
  const Waypoint last{took, head_at(path, took)};
  std::erase_if(path, [&](const Waypoint& point) { return point.time >= took; });
  path.push_back(last);
}

Point head_at(std::span<const Waypoint> path, Milliseconds time) {
  const auto next = std::ranges::upper_bound(path, time, {}, &Waypoint::time);
  if (next == path.begin()) return path.front().at;
  if (next == path.end()) return path.back().at;
  const Waypoint& last = *(next - 1);
  const double share = hal::seconds(time - last.time) / hal::seconds(next->time - last.time);
  return {std::lerp(last.at.x_mm, next->at.x_mm, share), std::lerp(last.at.y_mm, next->at.y_mm, share)};
}

}  // namespace ttt::motion
