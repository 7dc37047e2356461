#pragma once

#include <string>
#include <vector>

#include "base/json_object.hpp"
#include "evaluation/builds.hpp"

namespace ttt::evaluation {

/// `builds` is empty unless the soak drew its robots.
[[nodiscard]] JsonObject summary_json(const SoakTally& tally, const std::vector<Build>& builds, Seed seed);
[[nodiscard]] std::string summary_text(const SoakTally& tally, const std::vector<Build>& builds, Seed seed);

/// These say how a build played, and what its builder was told.
[[nodiscard]] JsonObject build_json(const Build& build);
[[nodiscard]] std::string build_text(const Build& build);

}  // namespace ttt::evaluation
