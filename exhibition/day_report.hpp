#pragma once

#include <string>
#include <vector>

#include "exhibition/day_figures.hpp"

namespace ttt::exhibition {

/// Returns a row for each day. Each level, code and hour that occurs on any of the days has columns of its own.
[[nodiscard]] std::string days_as_csv(const std::vector<DayFigures>& days);

/// Returns a few lines for a terminal, without a line break at the end.
[[nodiscard]] std::string day_in_words(const DayFigures& day);

}  // namespace ttt::exhibition
