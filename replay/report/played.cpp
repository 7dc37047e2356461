#include "replay/report/played.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "controller/narration.hpp"
#include "controller/result_json.hpp"
#include "game/printable.hpp"
#include "replay/error_codes.hpp"
#include "replay/pictures.hpp"

namespace ttt::replay {
namespace {

using controller::Status;

std::string counted(std::size_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

}  // namespace

TurnReadings Played::readings() const {
  return turn_readings(turn != nullptr ? std::span(turn->passes) : std::span<const Pass>(), result, rules);
}

std::string Played::outcome_in_words() const {
  return result.code == codes::kReadingsEnd ? "The log cannot tell how the turn would end." : describe(result);
}

JsonObject Played::json() const {
  JsonObject object = result_json(result).set("file", file).set("line", line);
  if (turn == nullptr) return object;
  object.set("at", turn->at).set("simulated", turn->simulated).set("seed", seed);
  object.set("differs", difference.has_value()).set("motion_differs", motion_difference.has_value());
  if (motion_difference) object.set("motion_difference", motion_difference->words);
  if (turn->true_board) object.set("true_board", turn->true_board->text());
  if (!caveat.empty()) object.set("caveat", caveat);
  if (!difference) return object;
  return object.set("difference", difference->words)
      .set("difference_line", difference->line)
      .set("recorded", result_json(turn->result));
}

std::string Played::text(bool in_detail) const {
  const std::string when = turn == nullptr ? "" : time_in_words(*this) + (turn->simulated ? " (simulated)  " : "  ");
  std::string lines = printable(fmt::format("{}:{}  {}{}  {}", file, line, when,
                                            result.reading ? result.reading->text() : "no board ", outcome_in_words()));
  lines += '\n';
  if (difference) lines += fmt::format("  Differs at line {}: {}.\n", difference->line, printable(difference->words));
  if (!caveat.empty()) lines += fmt::format("  {}\n", caveat);
  if (in_detail) lines += readings_text(readings());
  if (in_detail && turn != nullptr) {
    if (const std::optional<std::string> picture = board_picture(*turn))
      lines += fmt::format("  The board was read from {}.\n", printable(path_beside(file, *picture)));
    if (turn->battery_volts) lines += fmt::format("  The battery had {:.1f} V.\n", *turn->battery_volts);
  }
  lines.pop_back();
  return lines;
}

void Tally::add(const Played& played) {
  ++(played.turn != nullptr ? turns : scans);
  ++statuses.at(static_cast<std::size_t>(played.result.status));
  if (played.difference) ++differing;
  if (played.motion_difference) ++motion_differing;
  if (played.motion_difference && !played.difference) ++other_motion;
  if (!played.caveat.empty()) ++partly_judged;
  if (played.turn == nullptr || !played.turn->true_board) return;
  ++kept;
  if (played.difference) ++kept_misread;
}

JsonObject Tally::json() const {
  return JsonObject()
      .set("summary", true)
      .set("files", files)
      .set("turns", turns)
      .set("scans", scans)
      .set("differing", differing)
      .set("moved", of(Status::kMoved))
      .set("over", of(Status::kOver))
      .set("refused", of(Status::kRefused))
      .set("faults", of(Status::kFault))
      .set("torn", torn)
      .set("bad", bad)
      .set("bad_files", bad_files)
      .set("games", games)
      .set("games_differing", games_differing)
      .set("other_tables", other_tables)
      .set("motion_differing", motion_differing)
      .set("partly_judged", partly_judged)
      .set("kept", kept);
}

std::string Tally::words() const {
  const std::string both = turns > 0 ? counted(turns, "turn") + " and " : "";
  std::string text =
      fmt::format("{} from {}: {} moved, {} over, {} refused, {}.",
                  scans > 0 ? both + counted(scans, "scan") : counted(turns, "turn"), counted(files, "file"),
                  of(Status::kMoved), of(Status::kOver), of(Status::kRefused), counted(of(Status::kFault), "fault"));
  const std::size_t changed = differing - kept_misread;
  if (turns > kept && changed == 0) text += " No turn differs from its recording.";
  if (changed > 0)
    text += fmt::format(" {} {} from the recording.", counted(changed, "turn"), changed == 1 ? "differs" : "differ");
  if (kept > 0) text += fmt::format(" Kept turns that read their true board: {} of {}.", kept - kept_misread, kept);
  if (partly_judged > 0)
    text += fmt::format(" {} could be judged only as far as the readings go.", counted(partly_judged, "turn"));
  if (other_motion > 0)
    text += fmt::format(" In {} the motion no longer matches, which is no finding.", counted(other_motion, "turn"));
  if (games > 0)
    text += fmt::format(" Refereed again: {} of other tables, {} differing.", counted(games, "game"), games_differing);
  if (torn > 0) text += fmt::format(" Left out: {}.", counted(torn, "torn turn"));
  if (bad > 0) text += fmt::format(" Bad rows and damaged turns: {}.", bad);
  if (bad_files > 0) text += fmt::format(" Not read to the end: {}.", counted(bad_files, "file"));
  if (other_tables > 0) text += fmt::format(" Passed over: {} of other tables.", counted(other_tables, "record"));
  return text;
}

std::string printable(std::string text) {
  text = game::printable(text, text.size());
  return text;
}

std::string time_in_words(const Played& played) {
  if (played.turn == nullptr) return "";
  std::string text = played.turn->at.substr(0, std::string_view("2026-03-14T15:00:07").size());
  std::ranges::replace_if(
      text, [](char letter) { return std::string_view("0123456789-:").find(letter) == std::string_view::npos; }, ' ');
  return text;
}

}  // namespace ttt::replay
