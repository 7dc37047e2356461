#pragma once

#include <array>
#include <optional>

#include "motion/trolley.hpp"
#include "vision/light/classify.hpp"

namespace ttt::controller {

/// Which axes run the other way than the trolley believes.
struct Bearings {
  std::array<bool, hal::kAxisCount> mirrored{};
  /// For each axis, whether the other way fits clearly worse.
  std::array<bool, hal::kAxisCount> sure{};
};

/// A rail looks the same from either end, but the table does not. This looks for the references and the platform's
/// piece where `layout` puts them, and in its three mirror images. Nothing if they are in none of them.
[[nodiscard]] std::optional<Bearings> find_bearings(motion::Trolley& trolley, const motion::Layout& layout,
                                                    const vision::LightRules& rules);

}  // namespace ttt::controller
