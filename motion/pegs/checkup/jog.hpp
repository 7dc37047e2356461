#pragma once

#include <optional>
#include <string_view>

#include "motion/pegs/station.hpp"

namespace ttt::motion::pegs {

/// Returns where a typed line sends the head from `from`: letters for left, right, up and down, each with a count after
/// it if need be ("rrd", "r2 d"), or two peg numbers ("3 5"). It returns nothing if the line is neither.
[[nodiscard]] std::optional<Station> parse_jog(std::string_view line, Station from);

}  // namespace ttt::motion::pegs
