#include "replay/report/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "controller/narration.hpp"

namespace ttt::embedded {
extern const std::string_view report_css;
}

namespace ttt::replay {
namespace {

using controller::Status;

constexpr std::size_t kMostProblems = 200;

PhaseSeconds seconds_of(const controller::TurnResult& result) {
  PhaseSeconds seconds{};
  std::ranges::transform(result.phase_times, seconds.begin(), hal::seconds);
  return seconds;
}

std::string badge(std::string_view word) { return fmt::format(R"(<b class="badge {0}">{0}</b>)", word); }

/// A picture that has gone missing is no reason to lose the rest of a card.
std::string drawn_or_why_not(std::string (*draw)(const RecordedTurn&), const RecordedTurn& turn) {
  try {
    return draw(turn);
  } catch (const Error& error) {
    return fmt::format(R"(<p class="quiet">{}</p>)", escaped(error.what()));
  }
}

std::string card(const Played& played, const TurnReadings& readings, bool notable, const std::string& id) {
  const controller::TurnResult& result = played.result;
  const RecordedTurn* const turn = played.turn;
  std::string head =
      fmt::format("<h3>{}</h3>{}", turn != nullptr ? time_in_words(played) : fmt::format("Line {}", played.line),
                  badge(name(result.status)));
  std::string source = fmt::format("{}:{}", played.file, played.line);
  std::string words = fmt::format("<p>{}</p>", escaped(played.outcome_in_words()));
  std::string figures = board_figure(result);
  for (std::size_t pass = 0; pass < readings.passes.size(); ++pass) {
    const bool of_board = readings.passes[pass].question == Question::kBoard;
    figures += pass_figure(pass_title(readings, pass) + (of_board ? ", against the references and their margins" : ""),
                           readings.passes[pass], readings.rules);
  }
  if (readings.scans() == 0 && result.reading) figures += confidence_figure(*result.reading);
  for (const std::string& sentence : {deciding_figures(readings), played.caveat}) {
    if (!sentence.empty()) words += fmt::format("<p>{}</p>", escaped(sentence));
  }
  if (played.difference) {
    head += badge("differs");
    words += fmt::format(R"(<p class="difference">At line {}, {}. As recorded: {}</p>)", played.difference->line,
                         escaped(played.difference->words), escaped(describe(turn->result)));
  }
  if (turn != nullptr) {
    if (turn->simulated) head += badge("simulated");
    source += fmt::format(" · {} · seed {} · {:.1f} s", turn->strategy, turn->seed, hal::seconds(turn->result.time()));
    if (turn->battery_volts) source += fmt::format(" · {:.1f} V", *turn->battery_volts);
    figures += drawn_or_why_not(path_figure, *turn) + drawn_or_why_not(picture_figure, *turn);
  }
  return fmt::format(
      R"(<article id="{}" class="{}"><header>{}<span class="quiet">{}</span></header>{}<div class="figures">{}</div>{}</article>)"
      "\n",
      id, notable ? "notable" : "ordinary", head, escaped(source), words, figures,
      turn != nullptr ? phase_bar(seconds_of(turn->result)) : "");
}

std::string section(std::string_view title, const std::string& body) {
  return body.empty() ? "" : fmt::format("<h2>{}</h2><section>{}</section>\n", title, body);
}

}  // namespace

void Report::add(const Played& played) {
  if (played.turn != nullptr && played.turn->simulated) ++simulated_;
  if (played.turn != nullptr && played.turn->result.status == Status::kMoved) {
    ++moves_;
    std::ranges::transform(move_seconds_, seconds_of(played.turn->result), move_seconds_.begin(), std::plus());
  }
  const bool notable = played.difference || played.result.exit_status() != 0;
  const bool drawn = ++(notable ? notable_ : ordinary_) <= kMostCards;
  const std::string id = drawn ? fmt::format("turn-{}", notable_ + ordinary_) : "";
  const TurnReadings readings = played.readings();
  drift_.add(played, readings, notable ? std::optional(id) : std::nullopt);
  if (drawn) cards_ += card(played, readings, notable, id);
}

void Report::add_problem(const std::string& message) {
  if (++problem_count_ <= kMostProblems) problems_ += fmt::format("<li>{}</li>", escaped(message));
}

std::string Report::html(const Tally& tally, const std::string& method) const {
  std::string page = fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>ttt replay</title><style>{}</style></head><body>
<h1>Replay</h1><p class="lead">{}</p><p class="quiet">{})",
                                 embedded::report_css, tally.words(), escaped(method));
  if (simulated_ > 0) page += fmt::format(" Turns of the simulated robot: {} of {}.", simulated_, tally.turns);
  page += "</p>\n";

  if (problem_count_ > 0) {
    const std::size_t unlisted = problem_count_ - std::min(problem_count_, kMostProblems);
    page += section("Left out", "<ul>" + problems_ +
                                    (unlisted > 0 ? fmt::format("<li>And {} more.</li>", unlisted) : "") + "</ul>");
  }
  page += section("Drift across the day", drift_.charts());
  if (moves_ > 0) {
    PhaseSeconds mean = move_seconds_;
    for (double& seconds : mean) seconds /= static_cast<double>(moves_);
    page += section("Where the seconds went",
                    R"(<p class="quiet">The mean of the turns that placed a piece.</p>)" + phase_bar(mean));
  }

  page += "<h2>Each turn</h2>";
  if (std::max(ordinary_, notable_) > kMostCards) {
    page += fmt::format(
        R"(<p class="quiet">Drawn here: the first {} of {} ordinary turns, and the first {} of {} others. The charts cover all.</p>)",
        std::min(ordinary_, kMostCards), ordinary_, std::min(notable_, kMostCards), notable_);
  }
  page += fmt::format(
      R"(<input type="checkbox" id="only"><label for="only">Only those that were refused, failed or differ ({})</label>)",
      notable_);
  return page + "\n<main>\n" + cards_ + "</main></body></html>\n";
}

}  // namespace ttt::replay
