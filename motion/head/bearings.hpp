#pragma once

#include <array>
#include <functional>
#include <optional>

#include "motion/head/machine.hpp"

namespace ttt::motion::head {

/// For each axis, this says whether it runs the other way than is believed.
using Mirror = std::array<bool, hal::kAxisCount>;
/// The same, where the answer may be unknown.
using Bearings = std::array<std::optional<bool>, hal::kAxisCount>;

/// A rail looks the same from either end, but the table does not. This looks for the references and the platform's
/// piece with the machine that `mirrored` returns for each of the four mirror images. It assumes nothing about colours,
/// and gives an axis's answer only if the other way fits worse. An image for which it returns null is not tried.
[[nodiscard]] Bearings find_bearings(const Inspection& inspection,
                                     const std::function<std::unique_ptr<Machine>(Mirror)>& mirrored);

}  // namespace ttt::motion::head
