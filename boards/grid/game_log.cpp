#include "boards/grid/game_log.hpp"

#include <fmt/core.h>

namespace ttt::boards {

namespace {

Move read_move(const JsonValue& record) {
  const auto cell = [](const JsonValue& number) { return Cell{static_cast<int>(number.whole(1, 9))}; };
  return {record["side"].among(std::array{Piece::kVisitor, Piece::kRobot}, letter),
          record["from"] ? std::optional(cell(record["from"])) : std::nullopt, cell(record["to"])};
}

std::optional<std::string> referee(Match& match, const hal::record::Record& record) {
  if (record.is("move")) {
    const Move move = read_move(record.fields);
    try {
      match.play(move);
    } catch (const Error& error) {
      return error.what();
    }
  } else if (!record.is("end")) {
    return std::nullopt;
  }
  if (!record.fields["board"].is(match.board().text()))
    return fmt::format("The moves give the board {}.", match.board().text());
  if (record.is("end") && record.fields["outcome"].text_or_empty() != outcome_name(match).value_or("")) {
    return fmt::format("The moves give the outcome {}.", outcome_name(match).value_or("none"));
  }
  return std::nullopt;
}

}  // namespace

JsonObject start_record(const GameStart& start) {
  return hal::record::start_record(start.table)
      .set("rules", start.rules)
      .set("strategy", start.strategy)
      .set("simulated", start.simulated);
}

JsonObject move_record(const Match& match, const PlayedMove& played) {
  JsonObject record;
  record.set("type", "move").set("side", letter(played.move.side));
  record.set("from", number_of(played.move.from)).set("to", played.move.to.number);
  record.set("reason", played.reason.empty() ? std::nullopt : std::optional(played.reason));
  if (played.reaction_ms) record.set("reaction_ms", played.reaction_ms);
  return record.set("board", match.board().text());
}

JsonObject end_record(const Match& match) {
  return JsonObject()
      .set("type", "end")
      .set("board", match.board().text())
      .set("outcome", outcome_name(match))
      .set("plies", match.plies());
}

ReplayedGame replay_game(const hal::record::Entry& entry, const std::vector<const Rules*>& known) {
  const JsonValue& start = entry.start();
  Match match(*start["rules"].among(known, [](const Rules* each) { return each->name(); }), std::nullopt);
  const std::string table = start["kind"].text();
  ReplayedGame game{.at = start["at"].text()};
  for (const hal::record::Record& record : entry.records) {
    if (const std::optional<std::string> problem = referee(match, record)) {
      game.difference = fmt::format("Line {}: {}", record.line, *problem);
      break;
    }
  }
  game.fields.set("status", "over").set("board", match.board().text());
  game.fields.set("move", nullptr).set("rule", nullptr).set("outcome", outcome_name(match));
  game.fields.set("kind", table).set("rules", match.rules().name()).set("plies", match.plies());
  game.words = fmt::format("{}  The table {}, after {} moves: {}", match.board().text(), table, match.plies(),
                           game.difference ? "it differs. " + *game.difference : match.describe_end());
  return game;
}

}  // namespace ttt::boards
