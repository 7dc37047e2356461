#include "sim/ev3/brick.hpp"

#include <algorithm>

#include "hal/ev3/frames.hpp"
#include "hal/ev3/wiring.hpp"

namespace ttt::sim::ev3 {
namespace {

using namespace hal::ev3;

constexpr unsigned kLinkPollMs = 2;
/// From reading a frame to its first instruction. An estimate, from the quickest round trip logged on USB.
constexpr int kLaunchMs = 3;
constexpr int kBootMs = 400;
constexpr int kRunPressMs = 20;
constexpr std::size_t kMostWaiting = 64;
constexpr double kDarkestRaw = 1023;

/// The size of the frame that begins here, by its length field.
std::size_t frame_size(std::span<const std::uint8_t> bytes) { return std::size_t{2} + word_at(bytes); }

}  // namespace

Ev3Brick::Ev3Brick(Plant& plant, hal::Transport::Kind link)
    : plant_(plant),
      usb_(link == hal::Transport::Kind::kHidraw),
      peripherals_{.motors = {MotorPort(Part::kLargeMotor), MotorPort(Part::kLargeMotor), MotorPort(Part::kMediumMotor),
                              MotorPort()},
                   .sensors = {SensorPort(Part::kTouch), SensorPort(Part::kTouch), SensorPort(Part::kColour),
                               SensorPort(Part::kTouch)}} {}

void Ev3Brick::receive(std::uint8_t byte) {
  if (booting_ms_ == 0) input_.push_back(byte);
}

void Ev3Brick::port_opened() {
  input_.clear();
  waiting_.clear();
}

void Ev3Brick::restart() {
  port_opened();
  running_.reset();
  memory_ = {};
  for (MotorPort& motor : peripherals_.motors) motor = MotorPort(motor.part());
  for (SensorPort& sensor : peripherals_.sensors) sensor = SensorPort(sensor.part());
  peripherals_ = {.motors = peripherals_.motors, .sensors = peripherals_.sensors};
  deaf_ = false;
  booting_ms_ = kBootMs;
}

void Ev3Brick::press_run() {
  if (peripherals_.sensors[kRunPort].part() == Part::kNone) peripherals_.centre_bumped = true;
  run_held_ms_ = kRunPressMs;
}

void Ev3Brick::tick() {
  ++peripherals_.clock_ms;
  for (int* const left_ms : {&booting_ms_, &busy_ms_, &run_held_ms_, &peripherals_.sound_left_ms}) {
    if (*left_ms > 0) --*left_ms;
  }
  for (const hal::Motor axis : hal::kAxes) peripherals_.sensors[axis].tick(plant_.contact(axis) ? 1 : 0);
  peripherals_.sensors[kLightPort].tick(1 - plant_.light() / kDarkestRaw);
  peripherals_.sensors[kRunPort].tick(run_held_ms_ > 0 ? 1 : 0);

  split_input();
  if (!running_ && !deaf_ && !waiting_.empty() && peripherals_.clock_ms % kLinkPollMs == 0) {
    begin_command(waiting_.front());
    waiting_.pop_front();
  }
  if (running_ && busy_ms_ == 0) {
    if (const Interpreter::State state = running_->tick(); state != Interpreter::State::kRunning) {
      running_.reset();
      reply(state == Interpreter::State::kDone ? kDirectReply : kDirectError, memory_.globals());
    }
  }

  for (std::size_t port = 0; port < Peripherals::kPorts; ++port) {
    const Drive drive = peripherals_.motors[port].tick();
    if (port < hal::kMotorCount) plant_.drive(static_cast<hal::Motor>(port), drive);
  }
}

void Ev3Brick::split_input() {
  std::span<const std::uint8_t> rest(input_);
  if (usb_) {
    // A write arrives whole, with report number 0 before it. Anything else does not get through.
    for (; rest.size() > kLargestFrame; rest = rest.subspan(1 + kLargestFrame)) {
      const std::span report = rest.subspan(1, kLargestFrame);
      if (rest[0] == 0 && frame_size(report) <= report.size()) queue(report.first(frame_size(report)));
    }
    input_.clear();
    return;
  }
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
  deaf_ = frame.size() <= kCommandHeader || globals > kMostGlobals;
  std::optional<Program> program = deaf_ ? std::nullopt : decode(frame.subspan(kCommandHeader));
  if (!program) {
    reply(kDirectError, {});
    return;
  }
  memory_.begin(globals, sizes / 1024);
  running_.emplace(std::move(*program), memory_, peripherals_, plant_);
  busy_ms_ = kLaunchMs;
}

void Ev3Brick::reply(std::uint8_t type, std::span<const std::uint8_t> body) {
  if (!wants_reply_) return;
  hal::Bytes bytes = hal::ev3::frame(counter_, type, body);
  if (usb_) bytes.resize(kLargestFrame);
  send(bytes);
}

std::unique_ptr<Brick> make_bluetooth_brick(Plant& plant, Seed /*seed*/) {
  return std::make_unique<Ev3Brick>(plant, kBluetooth.kind);
}

std::unique_ptr<Brick> make_usb_brick(Plant& plant, Seed /*seed*/) {
  return std::make_unique<Ev3Brick>(plant, kUsb.kind);
}

}  // namespace ttt::sim::ev3
