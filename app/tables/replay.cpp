#include <fmt/core.h>

#include "app/console.hpp"
#include "app/tables/tables.hpp"
#include "app/tables/words.hpp"
#include "boards/game_log.hpp"
#include "replay/report/played.hpp"

namespace ttt::app::tables {

bool replay(const hal::record::Entry& entry, bool json) {
  const auto [table, at, match, difference] = boards::replay_game(entry);
  if (json) {
    JsonObject object = JsonObject().set("status", "over").set("board", match.board().text());
    object.set("move", nullptr).set("rule", nullptr).set("outcome", boards::outcome_name(match));
    object.set("kind", table).set("rules", name(match.rules())).set("plies", match.plies());
    object.set("file", entry.file).set("line", entry.line).set("at", at).set("differs", difference.has_value());
    say(difference ? object.set("difference", difference) : object);
  } else {
    say(replay::printable(fmt::format("{}:{}  {}  {}  The table {}, after {} moves: {}", entry.file, entry.line, at,
                                      match.board().text(), table, match.plies(),
                                      difference ? "it differs. " + *difference : describe_end(match))));
  }
  return !difference;
}

}  // namespace ttt::app::tables
