#pragma once

#include <string>
#include <vector>

#include "boards/table_kind.hpp"
#include "exhibition/day_figures.hpp"

namespace ttt::exhibition {

/// Returns a row for each day. Each level, code and hour that occurs on any of the days has columns of its own.
[[nodiscard]] std::string days_as_csv(const std::vector<DayFigures>& days);

/// Returns a few lines for a terminal, without a line break at the end.
[[nodiscard]] std::string day_in_words(const DayFigures& day, const boards::ResultWords& words);

/// Returns the words of the kind of table to which all these exhibits belong, or else those of the plotter.
[[nodiscard]] boards::ResultWords result_words_of(const std::vector<std::string>& exhibits);

}  // namespace ttt::exhibition
