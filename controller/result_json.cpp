#include "controller/result_json.hpp"

#include <cmath>

#include "vision/light/headroom.hpp"

namespace ttt::controller {
namespace {

std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

std::optional<JsonObject> scan_json(const TurnResult& result, ResultForm form, const vision::LightRules& rules) {
  if (!result.scan) return std::nullopt;
  const vision::LightScan& scan = *result.scan;
  JsonObject object;
  for (const auto& [key, piece] : {std::pair{"robot", game::Piece::kRobot}, std::pair{"visitor", game::Piece::kVisitor},
                                   std::pair{"empty", game::Piece::kEmpty}}) {
    const double value = scan.references.of(piece);
    if (form == ResultForm::kLog) {
      object.set(key, value);
    } else {
      const vision::Band band = vision::band(scan.references, piece, rules);
      object.set(key, JsonObject().set("value", value).set("low", band.low).set("high", band.high));
    }
  }
  std::vector<double> values;
  std::vector<double> slack;
  for (const vision::LightValue& cell : scan.cells) {
    values.push_back(cell.value);
    slack.push_back(cell.slack);
  }
  object.set("cells", values).set("slack", slack);
  if (form != ResultForm::kLog) object.set("headroom", vision::headroom(scan, rules));
  return object;
}

std::optional<std::vector<double>> confidences(const TurnResult& result, ResultForm form) {
  if (!result.reading) return std::nullopt;
  std::vector<double> all;
  for (const vision::CellReading& cell : result.reading->cells) {
    // The state goes to every viewer many times a turn, so its numbers are kept short.
    all.push_back(form == ResultForm::kState ? std::round(100 * cell.confidence) / 100 : cell.confidence);
  }
  return all;
}

JsonObject phase_times_json(const TurnResult& result) {
  JsonObject times;
  for (const Phase phase : kPhases)
    times.set(name(phase), result.phase_times.at(static_cast<std::size_t>(phase)).count());
  return times;
}

JsonObject sound_json(hal::Sound sound) {
  std::vector<std::vector<int>> notes;
  for (const hal::Note note : hal::tune(sound)) notes.push_back({note.hertz, note.length_ms});
  return JsonObject().set("name", hal::name(sound)).set("notes", notes);
}

}  // namespace

std::vector<int> cell_numbers(game::CellSet cells) {
  std::vector<int> listed;
  for (const game::Cell cell : cells) listed.push_back(cell.number);
  return listed;
}

JsonObject result_json(const TurnResult& result, ResultForm form, const vision::LightRules& rules) {
  const auto board = result.reading ? std::optional(result.reading->text()) : std::nullopt;
  const bool failed = !result.code.empty();
  JsonObject object;
  if (form == ResultForm::kLog) {
    object.set("board", board)
        .set("status", name(result.status))
        .set("code", unless_empty(std::string(result.code.name())));
  } else {
    object.set("status", name(result.status)).set("board", board);
  }
  object.set("move", result.move ? std::optional(result.move->number) : std::nullopt)
      .set("rule", unless_empty(result.rule))
      .set("outcome", result.outcome ? std::optional(game::name(*result.outcome)) : std::nullopt);

  if (form == ResultForm::kLog) {
    object.set("scan", scan_json(result, form, rules));
    if (failed) object.set("message", result.message);
    if (result.reading) object.set("confidence", confidences(result, form));
    return object.set("phase_ms", phase_times_json(result));
  }
  if (failed) object.set("code", result.code.name()).set("message", result.message);
  if (form == ResultForm::kCommand) return object;

  const bool with_nulls = form == ResultForm::kReplay;
  object.set("robot_s", hal::seconds(result.time()));
  if (form == ResultForm::kState) object.set("cells", cell_numbers(result.cells));
  if (result.reading || with_nulls) object.set("confidence", confidences(result, form));
  if (result.scan || with_nulls) object.set("scan", scan_json(result, form, rules));
  if (result.sound && form == ResultForm::kState) object.set("sound", sound_json(*result.sound));
  return object;
}

}  // namespace ttt::controller
