#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "hal/camera.hpp"
#include "hal/clock.hpp"
#include "hal/device.hpp"
#include "hal/record/log_writer.hpp"

/// These wrappers pass every call on unchanged, and write it and its reply to a log.
namespace ttt::hal::record {

/// Writes the records of one turn, with times counted from its own making.
class CallRecorder {
 public:
  CallRecorder(LogWriter& log, Clock& clock) : log_(log), clock_(clock), start_(clock.now()) {}

  /// Returns a record that has its type and time. The caller adds fields to it and writes it.
  [[nodiscard]] JsonObject record(std::string_view type) { return record(type, clock_.now()); }
  [[nodiscard]] JsonObject record(std::string_view type, Milliseconds time) const;
  void write(const JsonObject& record) { log_.write(record); }

  /// Writes the call, runs `action`, and writes the fields that it returns or the Error that it throws. The call is in
  /// the log first, so that a crash shows what was under way.
  void call(std::string_view name, const JsonObject& with, const std::function<JsonObject()>& action);

 private:
  LogWriter& log_;
  Clock& clock_;
  Milliseconds start_;
};

class RecordingDevice : public Device {
 public:
  RecordingDevice(Device& device, CallRecorder& recorder) : device_(device), recorder_(recorder) {}

  DeviceStatus connect() override;
  [[nodiscard]] LegReport drive(const Leg& leg) override;
  [[nodiscard]] MoveReport move(const Move& move) override;
  [[nodiscard]] RotationReport rotate(const Rotation& rotation) override;
  void stop() override;
  void play(Sound sound) override;
  [[nodiscard]] bool run_pressed() override;

 private:
  Device& device_;
  CallRecorder& recorder_;
};

class RecordingClock : public Clock {
 public:
  RecordingClock(Clock& clock, CallRecorder& recorder) : clock_(clock), recorder_(recorder) {}

  [[nodiscard]] Milliseconds now() override;
  void sleep(Milliseconds time) override;

 private:
  Clock& clock_;
  CallRecorder& recorder_;
};

class RecordingCamera : public Camera {
 public:
  /// Keeps a frame in a file beside the log, and returns the file's name.
  using Keep = std::function<std::string(const Image& frame)>;

  RecordingCamera(Camera& camera, CallRecorder& recorder, Keep keep)
      : camera_(camera), recorder_(recorder), keep_(std::move(keep)) {}

  [[nodiscard]] Image grab() override;
  /// A frame that nobody sees is not kept.
  void skip() override;

 private:
  Camera& camera_;
  CallRecorder& recorder_;
  Keep keep_;
};

}  // namespace ttt::hal::record
