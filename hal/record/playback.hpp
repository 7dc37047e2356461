#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/json_object.hpp"
#include "hal/camera.hpp"
#include "hal/clock.hpp"
#include "hal/device.hpp"
#include "hal/record/log_reader.hpp"

/// These stand-ins answer each call from a log, for as long as the calls are those that were recorded.
namespace ttt::hal::record {

/// This is a call as it was recorded, with its reply.
struct Call {
  std::size_t line = 0;
  std::string name;
  Milliseconds begun{0};
  Milliseconds ended{0};
  JsonValue with;
  JsonValue gave;
  std::optional<Error> error;
};

/// Returns the calls of a whole entry, in order. Throws `log_damaged`.
[[nodiscard]] std::vector<Call> calls_in(const Entry& entry);

/// Returns the time since the start of the record's turn. Throws `log_damaged`.
[[nodiscard]] Milliseconds time_of(const Record& record);

/// This says where and how a replay departed from its recording.
struct Difference {
  std::size_t line = 0;
  std::string words;
};

/// These two end a replay. They are not Errors, so that the controller does not take them for the robot's faults.
struct Diverged {
  Difference difference;
};
struct Unplayable {
  Error error;
};

class Playback : public Clock {
 public:
  /// Throws `log_damaged`.
  explicit Playback(const Entry& entry);

  /// Hands `read` what the recorded call gave, or throws the Error that it threw. Throws Diverged if the recording
  /// has another call here, and Unplayable if `read` throws an Error.
  void call(std::string_view name, const JsonObject& with, const std::function<void(const JsonValue& gave)>& read = {});
  /// Takes the next call if it has this name, for a caller that may not throw. A mismatch is thrown by the next call.
  void call_quietly(std::string_view name);
  /// Throws Diverged unless every recorded call was made.
  void finish() const;

  /// The times that were read between two calls are given out in order. Reading more or fewer is no difference.
  [[nodiscard]] Milliseconds now() override;
  void sleep(Milliseconds time) override;

 private:
  struct Reading {
    std::size_t line;
    Milliseconds time;
  };

  [[nodiscard]] std::optional<Difference> mismatch(std::string_view name) const;
  const Call& take();

  std::vector<Call> calls_;
  std::vector<Reading> readings_;
  std::size_t end_line_;
  std::size_t next_call_ = 0;
  std::size_t next_reading_ = 0;
  Milliseconds now_{0};
  std::optional<Difference> unreported_;
};

class PlaybackDevice : public Device {
 public:
  explicit PlaybackDevice(Playback& playback) : playback_(playback) {}

  DeviceStatus connect() override;
  [[nodiscard]] LegReport drive(const Leg& leg) override;
  [[nodiscard]] MoveReport move(const Move& move) override;
  [[nodiscard]] RotationReport rotate(const Rotation& rotation) override;
  void stop() override { playback_.call_quietly("stop"); }
  void play(Sound sound) override;
  [[nodiscard]] bool run_pressed() override;

 private:
  Playback& playback_;
};

class PlaybackCamera : public Camera {
 public:
  using Load = std::function<Image(const std::string& name)>;

  PlaybackCamera(Playback& playback, Load load) : playback_(playback), load_(std::move(load)) {}

  [[nodiscard]] Image grab() override;
  void skip() override { playback_.call("skip", {}); }

 private:
  Playback& playback_;
  Load load_;
};

}  // namespace ttt::hal::record
