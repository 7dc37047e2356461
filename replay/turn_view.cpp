#include "replay/turn_view.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "controller/result_json.hpp"
#include "hal/record/fields.hpp"
#include "replay/pictures.hpp"
#include "replay/turn_readings.hpp"

namespace ttt::replay {
namespace {

double tenths(double value) { return std::round(10 * value) / 10; }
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

JsonObject band_view(const vision::References& references, game::Piece piece, const vision::LightRules& rules) {
  const vision::Band band = vision::band(references, piece, rules);
  return JsonObject().set("value", references.of(piece)).set("low", band.low).set("high", band.high);
}

/// A device reports only at the end of a journey, so each reading is matched with a look of the estimated path,
/// counting back from that end.
hal::Milliseconds time_taken(std::span<const ShownReading> from_it_on, const std::vector<motion::Waypoint>& path) {
  const hal::Milliseconds ended = from_it_on.front().ended;
  auto left = std::ranges::count(from_it_on, ended, &ShownReading::ended);
  for (const motion::Waypoint& point : std::views::reverse(path)) {
    if (point.event == motion::Waypoint::Event::kLook && point.time <= ended && --left == 0) return point.time;
  }
  return ended;
}

JsonObject pass_view(const ShownPass& pass, const vision::LightRules& rules,
                     const std::vector<motion::Waypoint>& path) {
  std::vector<JsonObject> readings;
  for (std::span rest(pass.readings); !rest.empty(); rest = rest.subspan(1)) {
    const ShownReading& reading = rest.front();
    readings.push_back(JsonObject()
                           .set("place", reading.name())
                           .set("ms", time_taken(rest, path).count())
                           .set("value", reading.light.value)
                           .set("piece", std::string(1, reading.piece ? static_cast<char>(*reading.piece) : '?'))
                           .set("superseded", reading.superseded)
                           .set("failed", reading.failed));
  }
  return JsonObject()
      .set("question", name(pass.question))
      .set("robot", band_view(pass.references, game::Piece::kRobot, rules))
      .set("visitor", band_view(pass.references, game::Piece::kVisitor, rules))
      .set("empty", band_view(pass.references, game::Piece::kEmpty, rules))
      .set("gap", pass.references.smallest_gap())
      .set("needed_gap", tenths(vision::needed_gap(pass.references, rules)))
      .set("readings", readings);
}

JsonObject readings_view(const TurnReadings& readings, const std::vector<motion::Waypoint>& path) {
  constexpr std::array<std::optional<std::string_view>, 5> kTroubles{std::nullopt, "references", "cells", "platform",
                                                                     "drop"};
  std::vector<JsonObject> passes;
  passes.reserve(readings.passes.size());
  for (const ShownPass& pass : readings.passes) passes.push_back(pass_view(pass, readings.rules, path));
  return JsonObject()
      .set("passes", passes)
      .set("headroom", readings.headroom())
      .set("platform", readings.platform)
      .set("drop", readings.drop)
      .set("trouble", kTroubles.at(static_cast<std::size_t>(readings.trouble)));
}

/// Returns nothing for a call that runs no motor.
std::vector<motion::Waypoint> estimated_path(const motion::MechanismConfig& mechanism, const hal::record::Call& call,
                                             motion::Point from) {
  if (call.name == "drive") return mechanism.estimate_path(hal::record::read_steps(call.with), from);
  if (call.name == "move") return mechanism.estimate_path(hal::record::read_move(call.with), from);
  if (call.name == "rotate") return mechanism.estimate_rotation(hal::record::read_rotation(call.with), from);
  return {};
}

}  // namespace

std::vector<motion::Waypoint> head_path(const RecordedTurn& turn) {
  const motion::MechanismConfig& mechanism = turn.config.mechanisms.chosen();
  std::vector<motion::Waypoint> path{{.at = mechanism.geometry().neutral}};
  for (const hal::record::Call& call : turn.calls) {
    std::vector<motion::Waypoint> leg = estimated_path(mechanism, call, path.back().at);
    if (leg.empty()) continue;
    fit_path(leg, call.ended - call.begun, call.gave["end"].is("done"));
    for (motion::Waypoint& point : leg) point.time = std::max(point.time + call.begun, path.back().time);
    path.insert(path.end(), leg.begin(), leg.end());
  }
  return path;
}

JsonObject turn_view(const RecordedTurn& turn) {
  const std::vector<motion::Waypoint> waypoints = head_path(turn);
  const std::optional<game::Choice> answer = turn.answer();
  std::vector<JsonObject> path;
  for (const motion::Waypoint& point : waypoints) {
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
      .set("path", path)
      .set("chosen", answer ? std::optional(answer->cell.number) : std::nullopt)
      .set("battery_volts", turn.battery_volts)
      .set("has_picture", board_picture(turn).has_value())
      .set("light", readings_view(turn_readings(turn.passes, turn.result, turn.config.light), waypoints));
}

}  // namespace ttt::replay
