#pragma once

#include <map>
#include <string>
#include <vector>

#include "hal/record/playback.hpp"
#include "replay/sightings.hpp"

namespace ttt::replay {

/// Works out which place each reading was of, for a log that names no planner and so has no `seen` records. `config`
/// holds the recorded keys, and `code` is that of the turn's result. If the legs do not fit the config, there are none.
///
/// The rules here describe ttt 1.0.0, and must never follow a change to the planner, to hal::Leg or to the config.
/// Throws `log_damaged`.
[[nodiscard]] std::vector<Journey> journeys_from_legs(const std::vector<hal::record::Call>& calls,
                                                      const std::map<std::string, std::string>& config,
                                                      std::string_view code);

}  // namespace ttt::replay
