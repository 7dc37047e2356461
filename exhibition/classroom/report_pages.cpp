#include "exhibition/classroom/report_pages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <span>
#include <sstream>

#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "exhibition/classroom/arena_table.hpp"
#include "game/answer_table.hpp"
#include "replay/report/figures.hpp"

namespace ttt::embedded {
extern const std::string_view kClassReportStyle;
}

namespace ttt::exhibition {
namespace {

using replay::escaped;

std::string report_page(std::string_view title, const std::vector<std::string>& notes, std::string_view body) {
  std::string listed;
  for (const std::string& note : notes) listed += fmt::format("<p class=note>{}</p>\n", escaped(note));
  return fmt::format(
      "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width\">\n"
      "<title>{0}</title><style>{1}</style>\n<h1>{0}</h1>\n{2}{3}</html>\n",
      title, embedded::kClassReportStyle, listed, body);
}

/// Draws the board after a move, with the new piece marked and a star on each better cell.
std::string move_figure(const game::AuditedMove& move) {
  std::string cells;
  for (const game::Cell cell : game::kCells) {
    const game::Piece piece = move.board.at(cell);
    if (cell == move.cell) {
      cells += fmt::format("<b class={}>{}</b>", move.better.empty() ? "new" : "wrong", static_cast<char>(move.side));
    } else if (move.better.contains(cell)) {
      cells += "<b class=better>★</b>";
    } else {
      cells += fmt::format("<b>{}</b>", piece == game::Piece::kEmpty ? ' ' : static_cast<char>(piece));
    }
  }
  return fmt::format("<figure><div class=board>{}</div><figcaption>{} takes {}{}{}</figcaption></figure>\n", cells,
                     static_cast<char>(move.side), move.cell.number, move.rule.empty() ? "" : ": " + escaped(move.rule),
                     move.better.empty() ? "" : ". <strong>Better: " + cells_in_words(move.better) + ".</strong>");
}

std::string move_figures(std::string_view heading, std::span<const game::AuditedMove> moves) {
  if (moves.empty()) return "";
  std::string figures;
  for (const game::AuditedMove& move : moves) figures += move_figure(move);
  return fmt::format("<h3>{}</h3><div class=moves>\n{}</div>\n", heading, figures);
}

/// Names the simplest kind of mistake that the strategy makes, since that is the one to mend first.
std::string next_step(const game::Audit& audit) {
  std::size_t wins = 0;
  std::size_t blocks = 0;
  for (const game::AuditedMove& move : audit.mistakes) {
    const game::CellSet threats = winning_cells(move.board, game::Piece::kVisitor);
    if (!winning_cells(move.board, game::Piece::kRobot).empty()) {
      ++wins;
    } else if (!threats.empty()) {
      ++blocks;
    }
  }
  if (wins > 0)
    return fmt::format("Take three in a row when you can. It throws that win away on {} of the boards.", wins);
  if (blocks > 0) return fmt::format("Block when X is about to win. It fails to on {} of the boards.", blocks);
  if (audit.mistakes.empty())
    return "Nothing is left to mend. Can you make it shorter, or win more often against random play?";
  return "Look for forks, which are moves that make two threats at once. Make your own, and stop those of X.";
}

std::string findings(const game::Audit& audit) {
  constexpr std::size_t kShown = 5;
  const auto fate = [](bool can_lose) { return can_lose ? "it can lose" : "it never loses"; };
  return fmt::format(
      "<p>It was tried on {} boards. A mistake is a move that gives away a win or a draw. Moving first, {}. Moving "
      "second, {}.{}</p>\n<p class=next><strong>Next:</strong> {}</p>\n{}{}",
      audit.positions, fate(audit.can_lose_first), fate(audit.can_lose_second),
      audit.uses_chance ? " It uses chance, so a board counts if any cell that it was seen to choose is a mistake."
                        : "",
      next_step(audit), move_figures("The shortest game that it loses, as O", audit.losing_game),
      move_figures("Its first mistakes", std::span(audit.mistakes).first(std::min(kShown, audit.mistakes.size()))));
}

/// Returns nothing for a strategy that is no file, or cannot be read; its problem says so already.
std::string pupils_text(const std::string& name) {
  try {
    if (game::language_of(name)) return read_text_file(name, "strategy", game::kLongestStrategy);
    if (!game::holds_answer_table(name)) return "";
    return game::AnswerTable(name, read_file(name, "strategy", game::kLongestAnswerTable)).source();
  } catch (const Error&) {
    return "";
  }
}

std::string numbered_listing(const std::string& text) {
  constexpr int kMostLines = 300;
  std::string items;
  std::istringstream lines(text);
  int number = 0;
  for (std::string line; number < kMostLines && std::getline(lines, line); ++number) {
    items += fmt::format("<li>{}</li>\n", escaped(line));
  }
  if (items.empty()) return "";
  return fmt::format("<h3>The file{}</h3><ol class=code>\n{}</ol>\n",
                     number < kMostLines ? "" : fmt::format(", up to line {}", kMostLines), items);
}

std::string short_name(const std::string& name) {
  const bool file = game::language_of(name) || lower(name).ends_with(".json");
  return escaped(file && !lower(name).starts_with("exec:") ? std::filesystem::path(name).filename().string() : name);
}

std::string pupils_sheet(const Feedback& pupil, std::size_t number) {
  std::string sheet = fmt::format("<section id=p{}><h2>{}: {}</h2>\n", number, short_name(pupil.name), pupil.verdict());
  if (pupil.problem) sheet += fmt::format("<p class=problem>{}</p>\n", escaped(pupil.problem->what()));
  if (pupil.audit) sheet += findings(*pupil.audit);
  std::string printed;
  for (const std::string& line : pupil.printed) printed += escaped(line) + "\n";
  if (!printed.empty()) sheet += fmt::format("<h3>What it printed</h3><pre>{}</pre>\n", printed);
  return sheet + numbered_listing(pupils_text(pupil.name)) + "</section>\n";
}

std::string standings_table(const std::vector<game::Standing>& standings) {
  std::string rows;
  std::string problems;
  for (const game::Standing& row : standings) {
    rows += fmt::format("<tr><td>{}<th>{}<td>{}<td>{}<td>{}<td>{}<td>{}<td>{}\n", row.rank, escaped(row.name),
                        row.points(), row.wins, row.draws, row.losses, row.forfeits, row.walkovers);
    if (row.problem) problems += fmt::format("<p class=problem>{}</p>\n", escaped(row.problem->what()));
  }
  return fmt::format(
      "<table><tr><td>Rank<th>Strategy<td>Points<td>Wins<td>Draws<td>Losses<td>Forfeits<td>Opponent forfeited\n"
      "{}</table>\n{}{}",
      rows, problems.empty() ? "" : "<h2>Why games were forfeited</h2>\n", problems);
}

/// Draws the last board of a game, with each piece numbered by its move. A won game is preferred to a draw.
std::string sample_game(const game::Match& match, const std::vector<std::string>& names) {
  using Ending = game::PlayedGame::Ending;
  const auto shown = std::ranges::min_element(match.games, {}, &game::PlayedGame::ending);
  if (shown == match.games.end() || shown->ending > Ending::kDrawn) return "";
  std::string cells;
  for (const game::Cell cell : game::kCells) {
    const auto move = std::ranges::find(shown->moves, cell) - shown->moves.begin();
    cells += move == std::ssize(shown->moves)
                 ? "<b></b>"
                 : fmt::format("<b>{}<sub>{}</sub></b>", move % 2 == 0 ? 'X' : 'O', move + 1);
  }
  const auto name = [&](std::size_t side) { return names[match.entries[side]]; };
  const char* const result = shown->side == shown->starter ? "X wins" : "O wins";
  return fmt::format("<figure><div class=board>{}</div><figcaption>X: {}<br>O: {}<br>{}</figcaption></figure>\n", cells,
                     name(shown->starter), name(1 - shown->starter),
                     shown->ending == Ending::kDrawn ? "A draw" : result);
}

std::string who_beat_whom(const game::Tournament& tournament) {
  std::map<std::pair<std::size_t, std::size_t>, std::array<long long, 3>> results;
  std::vector<std::string> names(tournament.standings.size());
  for (const game::Standing& row : tournament.standings) names[row.entry] = short_name(row.name);
  std::string games;
  for (const game::Match& match : tournament.matches) {
    if (!results.contains({match.entries[0], match.entries[1]})) games += sample_game(match, names);
    for (std::size_t side = 0; side < 2; ++side) {
      auto& [wins, draws, losses] = results[{match.entries[side], match.entries[1 - side]}];
      wins += match.records[side].wins;
      draws += match.records[side].draws;
      losses += match.records[1 - side].wins;
    }
  }
  std::string table = "<tr><td>";
  for (const game::Standing& row : tournament.standings) table += fmt::format("<th class=column>{}", names[row.entry]);
  for (const game::Standing& row : tournament.standings) {
    table += fmt::format("\n<tr><th>{}", names[row.entry]);
    for (const game::Standing& column : tournament.standings) {
      const auto [wins, draws, losses] = results[{row.entry, column.entry}];
      const char* const look = wins == losses ? "level" : wins > losses ? "ahead" : "behind";
      table += wins + draws + losses == 0 ? "<td>" : fmt::format("<td class={}>{}–{}–{}", look, wins, draws, losses);
    }
  }
  return fmt::format(
      "<h2>Who beat whom</h2><p>Each row gives its wins, draws and losses against each column, without forfeits.</p>\n"
      "<div class=wide><table>{}</table></div>\n<h2>A game of each pair</h2><p>The small numbers give the order of the "
      "moves.</p><div class=moves>\n{}</div>\n",
      table, games);
}

}  // namespace

void check_report_path(const std::string& path, const std::vector<std::string>& inputs) {
  require_not_an_input(path, inputs);
  if (path.empty() || game::language_of(path) || game::holds_answer_table(path)) {
    throw bad_input(codes::kBadCall, fmt::format("{} is no name for a report.", quote(path)),
                    "Give one such as class.html.");
  }
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored) ||
      !std::filesystem::is_directory(std::filesystem::absolute(path, ignored).parent_path(), ignored)) {
    throw bad_input(codes::kFileUnwritable,
                    fmt::format("Cannot write {}: it is a folder, or its folder does not exist.", path),
                    "Name a file in a folder that exists, such as class.html.");
  }
}

std::string feedback_page(const std::vector<Feedback>& pupils, const std::vector<std::string>& notes) {
  std::string rows;
  std::string sheets;
  for (std::size_t number = 0; number < pupils.size(); ++number) {
    const Feedback& pupil = pupils[number];
    rows +=
        fmt::format("<tr><th><a href=#p{}>{}</a><td class=words>{}\n", number, short_name(pupil.name), pupil.verdict());
    sheets += pupils_sheet(pupil, number);
  }
  return report_page("Feedback on the strategies", notes, fmt::format("<table>\n{}</table>\n{}", rows, sheets));
}

std::string arena_page(const game::Tournament& tournament, Seed seed, std::vector<std::string> notes) {
  constexpr std::size_t kMostInGrid = 100;
  const bool fits = tournament.standings.size() <= kMostInGrid;
  if (tournament.stopped) notes.emplace_back("The tournament was stopped before its end. This is the table so far.");
  if (!fits) notes.push_back(fmt::format("Who beat whom is shown only for up to {} strategies.", kMostInGrid));
  return report_page("The tournament", notes,
                     fmt::format("<p>{} games with seed {}. A win is 2 points and a draw 1. A forfeit counts among the "
                                 "losses, and earns the opponent nothing.</p>\n{}{}",
                                 games_played(tournament), seed, standings_table(tournament.standings),
                                 fits ? who_beat_whom(tournament) : ""));
}

}  // namespace ttt::exhibition
