#include "replay/turn_view.hpp"

#include <algorithm>
#include <cmath>

#include "controller/result_json.hpp"
#include "hal/record/fields.hpp"

namespace ttt::replay {
namespace {

double tenths(double millimetres) { return std::round(10 * millimetres) / 10; }
JsonObject place(motion::Point point) { return JsonObject().set("x", tenths(point.x_mm)).set("y", tenths(point.y_mm)); }

std::vector<JsonObject> phases_view(const RecordedTurn& turn) {
  std::vector<JsonObject> phases;
  for (std::size_t at = 0; at < turn.phases.size(); ++at) {
    const hal::Milliseconds end = at + 1 < turn.phases.size() ? turn.phases[at + 1].time : turn.result.time();
    phases.push_back(JsonObject()
                         .set("name", name(turn.phases[at].phase))
                         .set("start_ms", turn.phases[at].time.count())
                         .set("end_ms", std::max(end, turn.phases[at].time).count()));
  }
  return phases;
}

}  // namespace

std::vector<motion::Waypoint> head_path(const RecordedTurn& turn) {
  const motion::MechanismConfig& mechanism = turn.config.mechanisms.chosen();
  std::vector<motion::Waypoint> path{{.at = mechanism.geometry().neutral}};
  for (const hal::record::Call& call : turn.calls) {
    if (call.name != "drive") continue;
    std::vector<motion::Waypoint> leg = mechanism.estimate_path(hal::record::read_steps(call.with), path.back().at);
    fit_path(leg, call.ended - call.begun, call.gave["end"].is("done"));
    for (motion::Waypoint& point : leg) point.time = std::max(point.time + call.begun, path.back().time);
    path.insert(path.end(), leg.begin(), leg.end());
  }
  return path;
}

JsonObject turn_view(const RecordedTurn& turn) {
  std::vector<JsonObject> path;
  for (const motion::Waypoint& point : head_path(turn)) {
    const std::string_view event = name(point.event);
    path.push_back(place(point.at)
                       .set("ms", point.time.count())
                       .set("event", event.empty() ? std::nullopt : std::optional(event)));
  }
  return result_json(turn.result, controller::ResultForm::kReplay, turn.config.light)
      .set("line", turn.entry.line)
      .set("at", turn.at)
      .set("simulated", turn.simulated)
      .set("seed", turn.seed)
      .set("strategy", turn.strategy)
      .set("phases", phases_view(turn))
      .set("path", path);
}

}  // namespace ttt::replay
