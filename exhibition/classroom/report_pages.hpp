#pragma once

#include <string>
#include <vector>

#include "exhibition/classroom/feedback.hpp"
#include "game/tournament.hpp"

/// Each report is one HTML file that needs no other and has no script. `notes` are sentences for its top.
namespace ttt::exhibition {

/// Throws before the work begins if a report could not be written to `path`, or would replace somebody's work.
void check_report_path(const std::string& path, const std::vector<std::string>& inputs);

/// Returns an overview for the teacher, and then the feedback for each pupil, which prints on a sheet of its own.
[[nodiscard]] std::string feedback_page(const std::vector<Feedback>& pupils, const std::vector<std::string>& notes);

/// The tournament must keep this many games of each match, from which its page picks one to show.
constexpr std::size_t kGamesKeptForPage = 10;

/// Returns the table, who beat whom, a game of each pair, and the reasons for forfeits.
[[nodiscard]] std::string arena_page(const game::Tournament& tournament, Seed seed, std::vector<std::string> notes);

}  // namespace ttt::exhibition
