#pragma once

#include <optional>
#include <string_view>

#include "controller/checkup/checkup.hpp"
#include "controller/turn.hpp"

namespace ttt::controller {

/// Where a typed line sends the head from `from`: letters for left, right, up and down, each with a count after it if
/// need be ("rrd", "r2 d"), or two peg numbers ("3 5"). Nothing if the line is neither.
[[nodiscard]] std::optional<motion::Station> parse_jog(std::string_view line, motion::Station from);

/// Takes the head to each station, lets the person correct it, and puts the result into the config's layout. Whatever
/// is not answered stays as it was.
void jog_to_stations(Checkup& checkup, const Hardware& hardware, Config& config);

}  // namespace ttt::controller
