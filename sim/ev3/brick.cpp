#include "sim/ev3/brick.hpp"

#include <algorithm>
#include <utility>

#include "hal/ev3/frames.hpp"
#include "hal/ev3/wiring.hpp"

namespace ttt::sim::ev3 {
namespace {

using namespace hal::ev3;

constexpr unsigned kLinkPollMs = 2;
/// A motor that drives no axis is taken to follow its voltage at once, up to this speed.
constexpr double kFreeDegreesPerMs = 1;
constexpr int kRunPressMs = 20;
constexpr std::size_t kMostWaiting = 64;

/// Returns the size of the frame that begins here, by its length field.
std::size_t frame_size(std::span<const std::uint8_t> bytes) { return std::size_t{2} + word_at(bytes); }

}  // namespace

Ev3Brick::Ev3Brick(Plant& plant, hal::Transport::Kind link, Seed seed, const BrickSpec& spec)
    : plant_(plant),
      usb_(link == hal::Transport::Kind::kHidraw),
      spec_(spec),
      random_(seed),
      shaft_degrees_{plant.sensed_degrees(hal::kX), plant.sensed_degrees(hal::kY)},
      peripherals_{.motors = {MotorPort(PortDevice::kLargeMotor), MotorPort(PortDevice::kLargeMotor),
                              MotorPort(PortDevice::kMediumMotor), MotorPort()},
                   .sensors = {SensorPort(PortDevice::kTouch), SensorPort(PortDevice::kTouch),
                               SensorPort(PortDevice::kColour), SensorPort(PortDevice::kTouch)},
                   .clock_ms = spec.first_clock_ms} {}

void Ev3Brick::receive_all(std::span<const std::uint8_t> bytes) {
  if (booting_ms_ == 0) input_.insert(input_.end(), bytes.begin(), bytes.end());
}

void Ev3Brick::port_opened() {
  input_.clear();
  if (!usb_) waiting_.clear();  // A brick cannot tell that the host has opened a HID device.
}

void Ev3Brick::restart() {
  input_.clear();
  waiting_.clear();
  running_.reset();
  memory_ = {};
  for (MotorPort& motor : peripherals_.motors) motor = MotorPort(motor.device());
  for (SensorPort& sensor : peripherals_.sensors) sensor = SensorPort(sensor.device());
  peripherals_ = {.motors = peripherals_.motors, .sensors = peripherals_.sensors};
  ignores_commands_ = false;
  booting_ms_ = spec_.boot_ms;
}

void Ev3Brick::press_run() {
  if (peripherals_.sensors[kRunPort].device() == PortDevice::kNone) peripherals_.centre_bumped = true;
  run_held_ms_ = kRunPressMs;
}

[[gnu::flatten]] void Ev3Brick::tick_ports() {
  ++peripherals_.clock_ms;
  const auto count_down = [](auto&... left_ms) { ((left_ms -= left_ms > 0 ? 1 : 0), ...); };
  count_down(booting_ms_, launch_left_ms_, pickup_left_ms_, run_held_ms_, peripherals_.sound_left_ms);
  for (const hal::Motor axis : hal::kAxes) peripherals_.sensors[axis].tick(plant_.contact(axis) ? 1 : 0);
  SensorPort& light = peripherals_.sensors[kLightPort];
  plant_.set_own_light(light.device() != PortDevice::kNone && light.mode() != kAmbientMode);
  light.tick(0);  // The interpreter asks the plant for the light when a program reads it.
  peripherals_.sensors[kRunPort].tick(run_held_ms_ > 0 ? 1 : 0);
}

void Ev3Brick::tick() {
  tick_ports();
  if (!input_.empty()) usb_ ? split_reports() : split_stream();
  if (!running_ && !ignores_commands_ && !waiting_.empty() && pickup_left_ms_ == 0 &&
      peripherals_.clock_ms % kLinkPollMs == 0) {
    begin_command(waiting_.front());
    waiting_.pop_front();
  }
  if (running_ && launch_left_ms_ == 0) {
    if (const Interpreter::State state = running_->tick(); state != Interpreter::State::kRunning) {
      running_.reset();
      reply(state == Interpreter::State::kDone ? kDirectReply : kDirectError, memory_.globals());
    }
  }
  drive_motors();
}

[[gnu::flatten]] void Ev3Brick::drive_motors() {
  for (const hal::Motor axis : hal::kAxes) {
    // The encoder is before the belt, so it turns even when the carriage is jammed.
    const double degrees = plant_.sensed_degrees(axis);
    Drive drive = peripherals_.motors[axis].tick(degrees - std::exchange(shaft_degrees_[axis], degrees));
    drive.friction = spec_.axis_friction;
    plant_.drive(axis, drive);
  }
  const auto turn_freely = [](MotorPort& motor) { return motor.tick(kFreeDegreesPerMs * motor.duty()); };
  Drive pliers = turn_freely(peripherals_.motors[hal::kPliers]);
  pliers.friction = spec_.pliers_friction;
  plant_.drive(hal::kPliers, pliers);
  turn_freely(peripherals_.motors.back());
}

void Ev3Brick::split_reports() {
  // A write arrives whole, as report number 0 and a report of either size. USB's own checks drop anything else.
  for (std::span<const std::uint8_t> rest(input_); rest.size() > kLargestFrame || rest.size() == 1 + kShortReport;) {
    const std::span written = rest.first(std::min(rest.size(), 1 + kLargestFrame));
    rest = rest.subspan(written.size());
    if (written[0] != 0) continue;
    if (!running_ && waiting_.empty()) pickup_left_ms_ = random_.below(spec_.longest_usb_pickup_ms + 1);
    // Each packet overwrites the one before it, so at full speed only the end of a long write is left.
    waiting_.clear();
    const std::span report = written.last(std::min(written.size() - 1, spec_.usb_report_size));
    if (frame_size(report) <= report.size()) queue(report.first(frame_size(report)));
  }
  input_.clear();
}

void Ev3Brick::split_stream() {
  std::span<const std::uint8_t> rest(input_);
  // Only the length field marks a frame off, so after a lost byte the brick stays out of step.
  for (; rest.size() >= 2 && rest.size() >= frame_size(rest); rest = rest.subspan(frame_size(rest))) {
    queue(rest.first(frame_size(rest)));
  }
  input_.erase(input_.begin(), input_.end() - std::ssize(rest));
}

void Ev3Brick::queue(std::span<const std::uint8_t> frame) {
  if (frame.size() < kReplyHeader || frame.size() > kLargestFrame || waiting_.size() == kMostWaiting) return;
  waiting_.emplace_back(frame.begin(), frame.end());
}

void Ev3Brick::begin_command(std::span<const std::uint8_t> frame) {
  counter_ = word_at(frame.subspan(2));
  wants_reply_ = (frame[4] & kNoReplyWanted) == 0;
  const int type = frame[4] & ~kNoReplyWanted;
  if (type == kSystemCommand && frame.size() > kReplyHeader) {
    constexpr std::uint8_t kUnknownError = 0x0A;
    reply(kSystemError, std::array{frame[kReplyHeader], kUnknownError});
  }
  if (type != kDirectCommand) return;

  const int sizes = frame.size() > kCommandHeader ? word_at(frame.subspan(kReplyHeader)) : 0;
  const int globals = sizes % 1024;
  ignores_commands_ = frame.size() <= kCommandHeader || globals > kMostGlobals;
  std::optional<Program> program = ignores_commands_ ? std::nullopt : decode(frame.subspan(kCommandHeader));
  if (!program) {
    reply(kDirectError, {});
    return;
  }
  memory_.begin(globals, sizes / 1024);
  running_.emplace(std::move(*program), memory_, peripherals_, plant_, spec_);
  launch_left_ms_ = spec_.launch_ms;
}

void Ev3Brick::reply(std::uint8_t type, std::span<const std::uint8_t> body) {
  if (!wants_reply_) return;
  hal::Bytes bytes = hal::ev3::frame(counter_, type, body);
  if (usb_) bytes.resize(spec_.usb_report_size);
  send(bytes);
}

std::unique_ptr<Brick> make_bluetooth_brick(Plant& plant, Seed seed) {
  return std::make_unique<Ev3Brick>(plant, kBluetooth.kind, seed);
}

std::unique_ptr<Brick> make_usb_brick(Plant& plant, Seed seed) {
  return std::make_unique<Ev3Brick>(plant, kUsb.kind, seed);
}

}  // namespace ttt::sim::ev3
