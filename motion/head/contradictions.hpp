#pragma once

#include <array>
#include <functional>

#include "motion/head/machine.hpp"

namespace ttt::motion::head {

/// A place with the keys that set it, and whether the grip and the sensor must reach it.
struct LaidOutPlace {
  std::string words;
  std::array<std::string, hal::kAxisCount> keys;
  Place place;
  bool gripped;
  bool seen;
};

using ReachCheck = std::function<std::optional<Contradiction>(const LaidOutPlace&)>;

/// Returns the first place that is out of reach, or too near another.
[[nodiscard]] std::optional<Contradiction> contradiction_in_layout(const Machine& machine,
                                                                   const ReachCheck& out_of_reach);
/// This is the ReachCheck of X and Y rails, which have the keys `x_axis.travel_mm` and `y_axis.travel_mm`.
[[nodiscard]] std::optional<Contradiction> beyond_the_rails(const Machine& machine, const LaidOutPlace& place);

}  // namespace ttt::motion::head
