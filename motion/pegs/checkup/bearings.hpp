#pragma once

#include <array>
#include <optional>

#include "motion/pegs/trolley.hpp"

namespace ttt::motion::pegs {

/// Which axes run the other way than the trolley believes.
struct Bearings {
  std::array<bool, hal::kAxisCount> mirrored{};
  /// For each axis, whether the other way fits clearly worse.
  std::array<bool, hal::kAxisCount> sure{};
};

/// A rail looks the same from either end, but the table does not. This looks for the references and the platform's
/// piece where `layout` puts them, and in its three mirror images. It returns nothing if they are in none of them.
[[nodiscard]] std::optional<Bearings> find_bearings(Trolley& trolley, const Layout& layout, double least_contrast);

}  // namespace ttt::motion::pegs
