#include "hal/record/recording.hpp"

#include "hal/record/fields.hpp"

namespace ttt::hal::record {

JsonObject CallRecorder::record(std::string_view type, Milliseconds time) const {
  return JsonObject().set("type", type).set("ms", (time - start_).count());
}

void CallRecorder::call(std::string_view name, const JsonObject& with, const std::function<JsonObject()>& action) {
  write(record("call").set("name", name).set("with", with));
  try {
    const JsonObject gave = action();
    write(record("reply").set("gave", gave));
  } catch (const Error& error) {
    write(record("reply").set("error", fields_of(error)));
    throw;
  }
}

DeviceStatus RecordingDevice::connect() {
  DeviceStatus status;
  recorder_.call("connect", {}, [&] { return fields_of(status = device_.connect()); });
  return status;
}

LegReport RecordingDevice::drive(const Leg& leg) {
  LegReport report;
  recorder_.call("drive", fields_of(leg), [&] { return fields_of(report = device_.drive(leg)); });
  return report;
}

MoveReport RecordingDevice::move(const Move& move) {
  MoveReport report;
  recorder_.call("move", fields_of(move), [&] { return fields_of(report = device_.move(move)); });
  return report;
}

RotationReport RecordingDevice::rotate(const Rotation& rotation) {
  RotationReport report;
  recorder_.call("rotate", fields_of(rotation), [&] { return fields_of(report = device_.rotate(rotation)); });
  return report;
}

void RecordingDevice::stop() {
  device_.stop();  // This comes first, so that a slow disk cannot hold it up.
  recorder_.call("stop", {}, [] { return JsonObject(); });
}

void RecordingDevice::play(Sound sound) {
  recorder_.call("play", JsonObject().set("sound", name(sound)), [&] {
    device_.play(sound);
    return JsonObject();
  });
}

bool RecordingDevice::run_pressed() {
  bool pressed = false;
  recorder_.call("run_pressed", {}, [&] { return JsonObject().set("pressed", pressed = device_.run_pressed()); });
  return pressed;
}

Milliseconds RecordingClock::now() {
  const Milliseconds time = clock_.now();
  recorder_.write(recorder_.record("now", time));
  return time;
}

void RecordingClock::sleep(Milliseconds time) {
  recorder_.call("sleep", JsonObject().set("time_ms", time.count()), [&] {
    clock_.sleep(time);
    return JsonObject();
  });
}

void RecordingCamera::skip() {
  recorder_.call("skip", {}, [&] {
    camera_.skip();
    return JsonObject();
  });
}

Image RecordingCamera::grab() {
  Image frame;
  recorder_.call("grab", {}, [&] { return JsonObject().set("file", keep_(frame = camera_.grab())); });
  return frame;
}

}  // namespace ttt::hal::record
