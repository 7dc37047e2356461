#include "replay/result_fields.hpp"

#include <algorithm>

namespace ttt::replay {
namespace {

using hal::record::Value;

constexpr std::array kStatuses{controller::Status::kMoved, controller::Status::kOver, controller::Status::kRefused,
                               controller::Status::kFault};
constexpr std::array kOutcomes{game::Outcome::kRobot, game::Outcome::kVisitor, game::Outcome::kDraw};

JsonObject scan_fields(const vision::LightScan& scan) {
  std::vector<double> values;
  std::vector<double> slack;
  for (const vision::LightValue& cell : scan.cells) {
    values.push_back(cell.value);
    slack.push_back(cell.slack);
  }
  return JsonObject()
      .set("robot", scan.references.robot)
      .set("visitor", scan.references.visitor)
      .set("empty", scan.references.empty)
      .set("cells", values)
      .set("slack", slack);
}

vision::LightScan read_scan(const Value& fields) {
  vision::LightScan scan{{fields["robot"].number(), fields["visitor"].number(), fields["empty"].number()}};
  const std::vector<Value> values = fields["cells"].items(9, 9);
  const std::vector<Value> slack = fields["slack"].items(9, 9);
  for (std::size_t at = 0; at < scan.cells.size(); ++at) scan.cells[at] = {values[at].number(), slack[at].number()};
  return scan;
}

}  // namespace

JsonObject essentials(const controller::TurnResult& result) {
  return JsonObject()
      .set("board", result.reading ? std::optional(result.reading->text()) : std::nullopt)
      .set("status", name(result.status))
      .set("code", result.code.empty() ? std::nullopt : std::optional(result.code))
      .set("move", result.move ? std::optional(result.move->number) : std::nullopt)
      .set("rule", result.rule.empty() ? std::nullopt : std::optional(result.rule))
      .set("outcome", result.outcome ? std::optional(game::name(*result.outcome)) : std::nullopt)
      .set("scan", result.scan ? std::optional(scan_fields(*result.scan)) : std::nullopt);
}

JsonObject result_fields(const controller::TurnResult& result) {
  JsonObject fields = essentials(result);
  if (!result.message.empty()) fields.set("message", result.message);
  if (result.reading) {
    std::vector<double> confidence;
    for (const vision::CellReading& cell : result.reading->cells) confidence.push_back(cell.confidence);
    fields.set("confidence", confidence);
  }
  JsonObject times;
  for (const controller::Phase phase : controller::kPhases)
    times.set(name(phase), result.phase_times.at(static_cast<std::size_t>(phase)).count());
  return fields.set("phase_ms", times);
}

vision::BoardReading read_cells(const Value& text) {
  const std::string cells = text.text();
  if (cells.size() != 9 || cells.find_first_not_of("XO.?") != std::string::npos) throw text.wrong("a board");
  vision::BoardReading reading;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (cells[at] != '?') reading.cells[at] = {static_cast<game::Piece>(cells[at]), 1};
  }
  return reading;
}

controller::TurnResult read_result(const Value& fields) {
  controller::TurnResult result;
  result.status = fields["status"].among(kStatuses, [](controller::Status status) { return name(status); });
  const bool moved = result.status == controller::Status::kMoved;
  const bool over = result.status == controller::Status::kOver;
  if (fields["board"] || moved || over) result.reading = read_cells(fields["board"]);
  if (fields["confidence"] && result.reading) {
    const std::vector<Value> confidence = fields["confidence"].items(9, 9);
    for (std::size_t at = 0; at < confidence.size(); ++at)
      result.reading->cells[at].confidence = confidence[at].number();
  }
  if (moved) result.move = game::Cell{static_cast<int>(fields["move"].whole(1, 9))};
  if (fields["outcome"] || over) {
    result.outcome = fields["outcome"].among(kOutcomes, [](game::Outcome outcome) { return game::name(outcome); });
  }
  result.rule = fields["rule"].text_or_empty();
  result.code = fields["code"].text_or_empty();
  result.message = fields["message"].text_or_empty();
  if (fields["scan"]) result.scan = read_scan(fields["scan"]);
  for (const controller::Phase phase : controller::kPhases) {
    const Value time = fields["phase_ms"][name(phase).data()];  // NOLINT(bugprone-suspicious-stringview-data-usage)
    if (time) result.phase_times.at(static_cast<std::size_t>(phase)) = hal::Milliseconds(time.as<std::uint32_t>());
  }
  return result;
}

}  // namespace ttt::replay
