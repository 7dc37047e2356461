#include "replay/report/played.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "game/printable.hpp"

namespace ttt::replay {
namespace {

using controller::Status;

std::string counted(std::size_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

}  // namespace

void Tally::add(const Played& played) {
  ++(played.turn != nullptr ? turns : scans);
  ++statuses.at(static_cast<std::size_t>(played.result.status));
  if (played.difference) ++differing;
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
      .set("other_tables", other_tables);
}

std::string Tally::words() const {
  const std::string both = turns > 0 ? counted(turns, "turn") + " and " : "";
  std::string text =
      fmt::format("{} from {}: {} moved, {} over, {} refused, {}.",
                  scans > 0 ? both + counted(scans, "scan") : counted(turns, "turn"), counted(files, "file"),
                  of(Status::kMoved), of(Status::kOver), of(Status::kRefused), counted(of(Status::kFault), "fault"));
  if (turns > 0 && differing == 0) text += " No turn differs from its recording.";
  if (differing > 0)
    text +=
        fmt::format(" {} {} from the recording.", counted(differing, "turn"), differing == 1 ? "differs" : "differ");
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
