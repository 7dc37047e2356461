#include "boards/cube/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "boards/cube/film.hpp"
#include "boards/cube/rerun.hpp"
#include "game/printable.hpp"

namespace ttt::boards::cube {
namespace {

/// A film begins this long before the player's first action, and goes on for as long after the last thing that
/// happened.
constexpr std::int64_t kMarginBeats = 100;

std::optional<game::Outcome> logged_outcome(const hal::record::Entry& entry) {
  if (!entry.end().has("outcome")) return std::nullopt;
  return entry.end()["outcome"].among(std::array{game::Outcome::kVisitor, game::Outcome::kDraw, game::Outcome::kRobot},
                                      [](game::Outcome outcome) { return game::name(outcome); });
}

std::optional<std::string> difference_at_end(const Game& game, const hal::record::Entry& entry) {
  if (game.outcome() != logged_outcome(entry)) {
    return fmt::format("Played again, the game has the outcome {}.", game.outcome_name().value_or("none"));
  }
  const std::optional<std::string> counter = entry.end()["counters"].difference(JsonValue(game.counters()));
  return counter ? std::optional(fmt::format("Played again, {}.", *counter)) : std::nullopt;
}

ReplayedGame describe_game(const hal::record::Entry& entry, const Recording& recording,
                           std::optional<std::string> difference) {
  const std::optional<game::Outcome> outcome = logged_outcome(entry);
  const std::optional<Script>& script = recording.setup.script;
  const auto twists = static_cast<int>(std::ranges::count(recording.actions, false, &PlayerAction::hint));
  ReplayedGame game{.at = entry.start().text("at"), .difference = std::move(difference)};
  game.fields.set("status", "over").set("board", nullptr).set("move", nullptr).set("rule", nullptr);
  game.fields.set("outcome", outcome ? std::optional(game::name(*outcome)) : std::nullopt).set("kind", "cube");
  game.fields.set("game", script ? std::optional(script->name) : std::nullopt).set("level", recording.setup.level);
  game.fields.set("twists", twists);
  const std::string ending = game.difference                    ? "it differs. " + *game.difference
                             : !outcome                         ? "left unfinished."
                             : outcome == game::Outcome::kRobot ? "lost."
                             : outcome == game::Outcome::kDraw  ? "won with hints."
                                                                : "won.";
  game.words = fmt::format("The cube, {}, after {}: {}",
                           script ? fmt::format("{} at level {}", game::printable(script->name), recording.setup.level)
                                  : "with external modules",
                           twists_in_words(twists), ending);
  return game;
}

}  // namespace

ReplayedGame summarise_game(const hal::record::Entry& entry) {
  return describe_game(entry, read_recording(entry), check_arrangements(entry));
}

ReplayedGame replay_game(const hal::record::Entry& entry) {
  const Recording recording = read_recording(entry);
  std::optional<std::string> difference = check_arrangements(entry);
  bool rerun_whole = false;
  if (recording.setup.script && !difference) {
    Rerun rerun(recording, {}, [](std::size_t /*module*/, std::string_view /*line*/) {});
    while (rerun.step()) {
    }
    rerun_whole = rerun.complete();
    if (rerun_whole) difference = difference_at_end(rerun.game(), entry);
  }
  ReplayedGame game = describe_game(entry, recording, std::move(difference));
  game.fields.set("rerun", rerun_whole);
  if (!rerun_whole && !game.difference) game.words += " Only its twists were checked.";
  return game;
}

JsonObject film_game(const hal::record::Entry& entry, NumberedPictures pictures, const StopFlag& stop) {
  Recording recording = read_recording(entry);
  // A script that does nothing stands in for external modules, whose drawing is not logged.
  if (!recording.setup.script) recording.setup.script = {"", "function on_start() end"};
  const std::int64_t first_action = recording.actions.empty() ? 0 : recording.actions.front().beat;
  const std::int64_t last_action = recording.actions.empty() ? 0 : recording.actions.back().beat;
  recording.beats =
      logged_outcome(entry) ? recording.beats + kMarginBeats : std::min(recording.beats, last_action + kMarginBeats);
  return make_film(recording, std::move(pictures), std::max<std::int64_t>(first_action - kMarginBeats, 0), stop);
}

}  // namespace ttt::boards::cube
