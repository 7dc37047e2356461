#include "exhibition/classroom/trial.hpp"

#include <charconv>

#include "controller/decision.hpp"
#include "controller/result_json.hpp"
#include "exhibition/routes.hpp"

namespace ttt::exhibition {

DraftTrial::DraftTrial(const Draft& draft, const StopFlag& stop) : draft_(draft), stop_(stop) {
  if (draft.table()) printed_ = draft.table()->printed();
}

std::unique_ptr<game::Strategy> DraftTrial::make() {
  constexpr std::size_t kMostPrintedLines = 40;
  const auto keep = [this](std::string_view line) {
    if (printed_.size() < kMostPrintedLines) printed_.emplace_back(line);
  };
  return draft_.make({.time_limit = kDraftMoveTime, .on_print = keep, .stop = &stop_, .on_warning = keep});
}

game::Audit DraftTrial::audit() {
  constexpr std::chrono::seconds kAuditTime{20};
  return game::audit(*make(), {.time_limit = kAuditTime, .stop = &stop_});
}

JsonObject DraftTrial::move(const game::Board& board) {
  const controller::TurnResult result = controller::decide(vision::BoardReading::of(board), *make(), fresh_seed());
  return result_json(result).set("line", line_of(result.message));
}

/// In every language, a message about a line has "NAME, line N" before any of the pupil's own text.
std::optional<int> DraftTrial::line_of(std::string_view message) const {
  const std::string mark = draft_.name() + ", line ";
  const std::size_t found = message.find(mark);
  int line = 0;
  if (found != std::string_view::npos) std::from_chars(message.begin() + found + mark.size(), message.end(), line);
  return line > 0 ? std::optional(line) : std::nullopt;
}

Reply DraftTrial::reply(JsonObject object) const { return {.body = object.set("printed", printed_).text()}; }

Reply DraftTrial::reply(const Error& error) const {
  JsonObject object = JsonObject().set("code", error.error_code().name()).set("message", error.what());
  return {status_for(error), reply(object.set("line", line_of(error.what()))).body};
}

}  // namespace ttt::exhibition
