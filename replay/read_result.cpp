#include "replay/read_result.hpp"

#include <algorithm>

namespace ttt::replay {
namespace {

constexpr std::array kStatuses{controller::Status::kMoved, controller::Status::kOver, controller::Status::kRefused,
                               controller::Status::kFault};
constexpr std::array kOutcomes{game::Outcome::kRobot, game::Outcome::kVisitor, game::Outcome::kDraw};

vision::LightScan read_scan(const JsonValue& fields) {
  vision::LightScan scan{{fields["robot"].number(), fields["visitor"].number(), fields["empty"].number()}};
  const std::vector<JsonValue> values = fields["cells"].items(9, 9);
  const std::vector<JsonValue> slack = fields["slack"].items(9, 9);
  for (std::size_t at = 0; at < scan.cells.size(); ++at) scan.cells[at] = {values[at].number(), slack[at].number()};
  return scan;
}

}  // namespace

vision::BoardReading read_cells(const JsonValue& text) {
  const std::string cells = text.text();
  if (cells.size() != 9 || cells.find_first_not_of("XO.?") != std::string::npos) throw text.wrong("a board");
  vision::BoardReading reading;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (cells[at] != '?') reading.cells[at] = {static_cast<game::Piece>(cells[at]), 1};
  }
  return reading;
}

controller::TurnResult read_result(const JsonValue& fields) {
  controller::TurnResult result;
  result.status = fields["status"].among(kStatuses, [](controller::Status status) { return name(status); });
  const bool moved = result.status == controller::Status::kMoved;
  const bool over = result.status == controller::Status::kOver;
  if (fields["board"] || moved || over) result.reading = read_cells(fields["board"]);
  if (fields["confidence"] && result.reading) {
    const std::vector<JsonValue> confidence = fields["confidence"].items(9, 9);
    for (std::size_t at = 0; at < confidence.size(); ++at)
      result.reading->cells[at].confidence = confidence[at].number();
  }
  if (moved) result.move = game::Cell{static_cast<int>(fields["move"].whole(1, 9))};
  if (fields["outcome"] || over) {
    result.outcome = fields["outcome"].among(kOutcomes, [](game::Outcome outcome) { return game::name(outcome); });
  }
  result.rule = fields["rule"].text_or_empty();
  result.code = ErrorCode(fields["code"].text_or_empty());
  result.message = fields["message"].text_or_empty();
  if (fields["scan"]) result.scan = read_scan(fields["scan"]);
  for (const controller::Phase phase : controller::kPhases) {
    const JsonValue time = fields["phase_ms"][name(phase).data()];  // NOLINT(bugprone-suspicious-stringview-data-usage)
    if (time) result.phase_times.at(static_cast<std::size_t>(phase)) = hal::Milliseconds(time.as<std::uint32_t>());
  }
  return result;
}

}  // namespace ttt::replay
