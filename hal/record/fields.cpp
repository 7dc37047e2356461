#include "hal/record/fields.hpp"

#include <array>
#include <utility>

namespace ttt::hal::record {
namespace {

template <typename Enum>
using Word = std::pair<Enum, std::string_view>;

constexpr auto kStepWords = std::to_array<Word<Step::Kind>>({{Step::Kind::kHome, "home"},
                                                             {Step::Kind::kTravel, "travel"},
                                                             {Step::Kind::kOpen, "open"},
                                                             {Step::Kind::kClose, "close"},
                                                             {Step::Kind::kWait, "wait"}});
constexpr auto kEndWords = std::to_array<Word<LegEnd>>({{LegEnd::kDone, "done"},
                                                        {LegEnd::kStalled, "stalled"},
                                                        {LegEnd::kPushed, "pushed"},
                                                        {LegEnd::kDeadline, "deadline"},
                                                        {LegEnd::kStopped, "stopped"},
                                                        {LegEnd::kInterrupted, "interrupted"}});
constexpr auto kWorkWords = std::to_array<Word<Move::Work>>(
    {{Move::Work::kNone, "none"}, {Move::Work::kStroke, "stroke"}, {Move::Work::kLook, "look"}});
constexpr auto kAxisWords = std::to_array<Word<Motor>>({{kX, "x"}, {kY, "y"}});
constexpr auto kErrorWords = std::to_array<Word<Error::Kind>>(
    {{Error::Kind::kBadInput, "bad_input"}, {Error::Kind::kRefused, "refused"}, {Error::Kind::kFault, "fault"}});

std::string_view word_for(auto meaning, const auto& words) {
  for (const auto& [known, word] : words) {
    if (known == meaning) return word;
  }
  return "unknown";
}

auto meaning_of(const JsonValue& value, const auto& words) {
  return value.among(words, [](const auto& word) { return word.second; }).first;
}

template <typename Item, std::size_t kCount>
std::vector<Item> list_of(const Item (&items)[kCount]) {
  return std::vector<Item>(items, items + kCount);
}

template <typename Integer>
void read_into(Integer& target, const JsonValue& value) {
  target = value.as<Integer>();
}

JsonObject fields_of(const Tuning& tuning) {
  JsonObject fields;
  fields.set("reversed", list_of(tuning.reversed))
      .set("power_percent", list_of(tuning.power_percent))
      .set("debounce_ms", tuning.debounce_ms)
      .set("samples", tuning.samples)
      .set("start_lag_ms", tuning.start_lag_ms)
      .set("peg_timeout_ms", tuning.peg_timeout_ms)
      .set("settle_ms", tuning.settle_ms)
      .set("stroke_ms", tuning.stroke_ms)
      .set("lamp_ms", tuning.lamp_ms);
  // A replay compares these fields with the log's, so one that older logs lack is left out while it has its default.
  if (tuning.own_light) fields.set("own_light", true);
  return fields;
}

JsonObject fields_of(const AxisReport& axis) {
  return JsonObject()
      .set("slid", axis.slid)
      .set("pressed", axis.pressed)
      .set("homing_edges", axis.homing_edges)
      .set("shortest_ms", axis.times.shortest_ms)
      .set("longest_ms", axis.times.longest_ms)
      .set("regain_ms", axis.times.regain_ms);
}

AxisReport read_axis(const JsonValue& value) {
  AxisReport axis;
  read_into(axis.slid, value["slid"]);
  axis.pressed = value["pressed"].flag();
  read_into(axis.homing_edges, value["homing_edges"]);
  read_into(axis.times.shortest_ms, value["shortest_ms"]);
  read_into(axis.times.longest_ms, value["longest_ms"]);
  read_into(axis.times.regain_ms, value["regain_ms"]);
  return axis;
}

JsonObject fields_of(const AxisMove& axis) {
  JsonObject fields;
  fields.set("power_percent", axis.power_percent)
      .set("edges", axis.edges)
      .set("limit_ms", axis.limit_ms)
      .set("run_on_ms", axis.run_on_ms)
      .set("slow_percent", axis.slow_percent)
      .set("slow_ms", axis.slow_ms);
  if (axis.pulses > 0) fields.set("pulses", axis.pulses).set("rest_ms", axis.rest_ms);
  return fields;
}

AxisMove read_axis_move(const JsonValue& value) {
  AxisMove axis;
  read_into(axis.power_percent, value["power_percent"]);
  read_into(axis.edges, value["edges"]);
  read_into(axis.limit_ms, value["limit_ms"]);
  read_into(axis.run_on_ms, value["run_on_ms"]);
  read_into(axis.slow_percent, value["slow_percent"]);
  read_into(axis.slow_ms, value["slow_ms"]);
  if (value.has("pulses")) {
    read_into(axis.pulses, value["pulses"]);
    read_into(axis.rest_ms, value["rest_ms"]);
  }
  return axis;
}

JsonObject fields_of(const AxisTrace& axis) {
  return JsonObject()
      .set("edges", axis.edges)
      .set("pressed", axis.pressed)
      .set("first_ms", axis.first_ms)
      .set("counted_ms", axis.counted_ms)
      .set("last_ms", axis.last_ms)
      .set("bounce_ms", axis.bounce_ms);
}

AxisTrace read_trace(const JsonValue& value) {
  AxisTrace axis;
  read_into(axis.edges, value["edges"]);
  axis.pressed = value["pressed"].flag();
  read_into(axis.first_ms, value["first_ms"]);
  read_into(axis.counted_ms, value["counted_ms"]);
  read_into(axis.last_ms, value["last_ms"]);
  read_into(axis.bounce_ms, value["bounce_ms"]);
  return axis;
}

JsonObject set_work(JsonObject& fields, const Move& move) {
  return fields.set("settle_ms", move.settle_ms)
      .set("pliers_percent", move.pliers_percent)
      .set("work_ms", move.work_ms)
      .set("samples", move.samples)
      .set("deadline_ms", move.deadline_ms);
}

void read_work(Move& result, const JsonValue& move) {
  result.work = meaning_of(move["work"], kWorkWords);
  read_into(result.settle_ms, move["settle_ms"]);
  read_into(result.pliers_percent, move["pliers_percent"]);
  read_into(result.work_ms, move["work_ms"]);
  read_into(result.samples, move["samples"]);
  read_into(result.deadline_ms, move["deadline_ms"]);
}

void read_outcome(MoveReport& result, const JsonValue& report) {
  result.end = meaning_of(report["end"], kEndWords);
  read_into(result.before, report["before"]);
  read_into(result.lit, report["lit"]);
  read_into(result.after, report["after"]);
}

}  // namespace

JsonObject fields_of(const Leg& leg) {
  std::vector<JsonObject> steps;
  for (const Step& step : leg) {
    steps.push_back(JsonObject()
                        .set("do", word_for(step.kind, kStepWords))
                        .set("pegs", list_of(step.pegs))
                        .set("look", step.look)
                        .set("time_ms", step.time_ms));
  }
  return JsonObject()
      .set("steps", steps)
      .set("slid", list_of(leg.slid))
      .set("deadline_ms", leg.deadline_ms)
      .set("tuning", fields_of(leg.tuning));
}

Leg read_steps(const JsonValue& leg) {
  Leg result;
  for (const JsonValue& value : leg["steps"].items(0, kMostSteps)) {
    Step& step = result.steps[result.step_count++];
    step.kind = meaning_of(value["do"], kStepWords);
    const std::vector<JsonValue> pegs = value["pegs"].items(kAxisCount, kAxisCount);
    for (const Motor axis : kAxes) read_into(step.pegs[axis], pegs[axis]);
    step.look = value["look"].flag();
    read_into(step.time_ms, value["time_ms"]);
  }
  return result;
}

JsonObject fields_of(const LegReport& report) {
  std::vector<JsonObject> looks;
  for (const LightReading& look : std::span(report.looks, std::min(report.look_count, kMostLooks))) {
    looks.push_back(JsonObject().set("signal", look.signal).set("unrest", look.unrest));
  }
  return JsonObject()
      .set("end", word_for(report.end, kEndWords))
      .set("axis", word_for(report.axis, kAxisWords))
      .set("x", fields_of(report.axes[kX]))
      .set("y", fields_of(report.axes[kY]))
      .set("looks", looks);
}

LegReport read_report(const JsonValue& report) {
  LegReport result;
  result.end = meaning_of(report["end"], kEndWords);
  result.axis = meaning_of(report["axis"], kAxisWords);
  result.axes[kX] = read_axis(report["x"]);
  result.axes[kY] = read_axis(report["y"]);
  for (const JsonValue& value : report["looks"].items(0, kMostLooks)) {
    LightReading& look = result.looks[result.look_count++];
    read_into(look.signal, value["signal"]);
    read_into(look.unrest, value["unrest"]);
  }
  return result;
}

JsonObject fields_of(const Move& move) {
  JsonObject fields;
  fields.set("x", fields_of(move.axes[kX]))
      .set("y", fields_of(move.axes[kY]))
      .set("work", word_for(move.work, kWorkWords))
      .set("hold_off_ms", move.hold_off_ms);
  return set_work(fields, move);
}

Move read_move(const JsonValue& move) {
  Move result;
  result.axes[kX] = read_axis_move(move["x"]);
  result.axes[kY] = read_axis_move(move["y"]);
  read_into(result.hold_off_ms, move["hold_off_ms"]);
  read_work(result, move);
  return result;
}

JsonObject fields_of(const MoveReport& report) {
  return JsonObject()
      .set("end", word_for(report.end, kEndWords))
      .set("x", fields_of(report.axes[kX]))
      .set("y", fields_of(report.axes[kY]))
      .set("before", report.before)
      .set("lit", report.lit)
      .set("after", report.after);
}

MoveReport read_move_report(const JsonValue& report) {
  MoveReport result;
  result.axes[kX] = read_trace(report["x"]);
  result.axes[kY] = read_trace(report["y"]);
  read_outcome(result, report);
  return result;
}

JsonObject fields_of(const Rotation& rotation) {
  JsonObject fields;
  for (const auto& [motor, name] : kAxisWords) {
    const AxisRotation& axis = rotation.axes[motor];
    fields.set(name, JsonObject()
                         .set("degrees", axis.degrees)
                         .set("power_percent", axis.power_percent)
                         .set("coast_ms", axis.coast_ms));
  }
  return set_work(fields.set("stall_ms", rotation.stall_ms).set("work", word_for(rotation.then.work, kWorkWords)),
                  rotation.then);
}

Rotation read_rotation(const JsonValue& rotation) {
  Rotation result;
  for (const auto& [motor, name] : kAxisWords) {
    read_into(result.axes[motor].degrees, rotation[name]["degrees"]);
    read_into(result.axes[motor].power_percent, rotation[name]["power_percent"]);
    read_into(result.axes[motor].coast_ms, rotation[name]["coast_ms"]);
  }
  read_into(result.stall_ms, rotation["stall_ms"]);
  read_work(result.then, rotation);
  return result;
}

JsonObject fields_of(const RotationReport& report) {
  JsonObject fields;
  fields.set("end", word_for(report.then.end, kEndWords));
  for (const auto& [motor, name] : kAxisWords) {
    const AxisCount& axis = report.axes[motor];
    fields.set(name, JsonObject().set("degrees", axis.degrees).set("count", axis.count).set("stalled", axis.stalled));
  }
  return fields.set("before", report.then.before).set("lit", report.then.lit).set("after", report.then.after);
}

RotationReport read_rotation_report(const JsonValue& report) {
  RotationReport result;
  for (const auto& [motor, name] : kAxisWords) {
    read_into(result.axes[motor].degrees, report[name]["degrees"]);
    read_into(result.axes[motor].count, report[name]["count"]);
    result.axes[motor].stalled = report[name]["stalled"].flag();
  }
  read_outcome(result.then, report);
  return result;
}

JsonObject fields_of(const DeviceStatus& status) {
  JsonObject fields;
  fields.set("description", status.description)
      .set("battery_volts", status.battery_volts)
      .set("most_steps", status.most_steps)
      .set("most_looks", status.most_looks)
      .set("looks_on_the_move", status.looks_on_the_move);
  if (status.left_open) fields.set("left_open", true);
  return fields;
}

DeviceStatus read_status(const JsonValue& status) {
  DeviceStatus result;
  result.description = status["description"].text();
  if (const JsonValue volts = status["battery_volts"]) result.battery_volts = volts.number();
  read_into(result.most_steps, status["most_steps"]);
  read_into(result.most_looks, status["most_looks"]);
  if (const JsonValue looks = status["looks_on_the_move"]) result.looks_on_the_move = looks.flag();
  if (const JsonValue left_open = status["left_open"]) result.left_open = left_open.flag();
  return result;
}

JsonObject fields_of(const Error& error) {
  return JsonObject()
      .set("kind", word_for(error.kind(), kErrorWords))
      .set("code", error.error_code().name())
      .set("message", error.what());
}

Error read_error(const JsonValue& error) {
  return {meaning_of(error["kind"], kErrorWords), ErrorCode(error["code"].text()), error["message"].text(), ""};
}

}  // namespace ttt::hal::record
