#include "hal/record/playback.hpp"

#include <fmt/core.h>

#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "hal/record/fields.hpp"

namespace ttt::hal::record {

Milliseconds time_of(const Record& record) { return Milliseconds(record.fields["ms"].as<std::uint32_t>()); }

std::vector<Call> calls_in(const Entry& entry) {
  std::vector<Call> calls;
  bool replied = true;
  const auto require = [](bool in_order, const Record& record) {
    if (in_order) return;
    throw bad_input(codes::kLogDamaged, fmt::format("A call or its reply is missing before line {}.", record.line),
                    "Use a copy of the log that was not edited.");
  };
  for (const Record& record : entry.records) {
    if (record.is("call")) {
      require(std::exchange(replied, false), record);
      calls.push_back({.line = record.line,
                       .name = record.fields["name"].text(),
                       .begun = time_of(record),
                       .with = record.fields["with"]});
    } else if (record.is("reply")) {
      require(!std::exchange(replied, true), record);
      calls.back().ended = std::max(time_of(record), calls.back().begun);
      calls.back().gave = record.fields["gave"];
      if (const JsonValue error = record.fields["error"]) calls.back().error = read_error(error);
    }
  }
  require(replied, entry.records.back());
  return calls;
}

Playback::Playback(const Entry& entry) : calls_(calls_in(entry)), end_line_(entry.records.back().line) {
  for (const Record& record : entry.records) {
    if (record.is("now")) readings_.push_back({record.line, time_of(record)});
  }
}

std::optional<Difference> Playback::mismatch(std::string_view name) const {
  if (unreported_) return unreported_;
  if (next_call_ == calls_.size()) {
    return Difference{end_line_, fmt::format("the recorded turn ends, and the controller now calls \"{}\"", name)};
  }
  const Call& recorded = calls_[next_call_];
  if (recorded.name == name) return std::nullopt;
  return Difference{recorded.line, fmt::format("the call was {} and is now \"{}\"", quote(recorded.name), name)};
}

const Call& Playback::take() {
  const Call& recorded = calls_[next_call_++];
  while (next_reading_ < readings_.size() && readings_[next_reading_].line < recorded.line) ++next_reading_;
  now_ = std::max(now_, recorded.ended);
  return recorded;
}

void Playback::call(std::string_view name, const JsonObject& with, const std::function<void(const JsonValue&)>& read) {
  if (const std::optional<Difference> found = mismatch(name)) throw Diverged{*found};
  const Call& recorded = take();
  if (const std::optional<std::string> found = recorded.with.difference(*JsonValue::parse(with.text()))) {
    throw Diverged{{recorded.line, fmt::format("in the call \"{}\", {}", name, *found)}};
  }
  if (recorded.error) throw Error(*recorded.error);
  try {
    if (read) read(recorded.gave);
  } catch (const Error& error) {
    throw Unplayable{error};
  }
}

void Playback::call_quietly(std::string_view name) {
  unreported_ = mismatch(name);
  if (!unreported_) take();
}

void Playback::finish() const {
  if (unreported_) throw Diverged{*unreported_};
  if (next_call_ == calls_.size()) return;
  const Call& recorded = calls_[next_call_];
  throw Diverged{{recorded.line, fmt::format("the call was {}, and the turn now ends there", quote(recorded.name))}};
}

Milliseconds Playback::now() {
  const std::size_t limit = next_call_ < calls_.size() ? calls_[next_call_].line : end_line_;
  if (next_reading_ < readings_.size() && readings_[next_reading_].line < limit) {
    now_ = std::max(now_, readings_[next_reading_++].time);
  }
  return now_;
}

void Playback::sleep(Milliseconds time) { call("sleep", JsonObject().set("time_ms", time.count())); }

DeviceStatus PlaybackDevice::connect() {
  DeviceStatus status;
  playback_.call("connect", {}, [&](const JsonValue& gave) { status = read_status(gave); });
  return status;
}

LegReport PlaybackDevice::drive(const Leg& leg) {
  LegReport report;
  playback_.call("drive", fields_of(leg), [&](const JsonValue& gave) { report = read_report(gave); });
  return report;
}

MoveReport PlaybackDevice::move(const Move& move) {
  MoveReport report;
  playback_.call("move", fields_of(move), [&](const JsonValue& gave) { report = read_move_report(gave); });
  return report;
}

RotationReport PlaybackDevice::rotate(const Rotation& rotation) {
  RotationReport report;
  playback_.call("rotate", fields_of(rotation), [&](const JsonValue& gave) { report = read_rotation_report(gave); });
  return report;
}

void PlaybackDevice::play(Sound sound) { playback_.call("play", JsonObject().set("sound", name(sound))); }

bool PlaybackDevice::run_pressed() {
  bool pressed = false;
  playback_.call("run_pressed", {}, [&](const JsonValue& gave) { pressed = gave["pressed"].flag(); });
  return pressed;
}

Image PlaybackCamera::grab() {
  Image frame;
  playback_.call("grab", {}, [&](const JsonValue& gave) { frame = load_(gave["file"].text()); });
  return frame;
}

}  // namespace ttt::hal::record
