// This fuzzes both ends of the EV3's link: the host reading what a brick might send, and the emulated brick taking what
// a host might send. The first byte chooses which, and the link.
//
// Sources: hal/ev3/assembler.cpp hal/ev3/frames.cpp hal/ev3/leg_program.cpp hal/ev3/leg_run.cpp hal/ev3/leg_slice.cpp
// Sources: hal/ev3/brick_status.cpp sim/ev3/brick.cpp sim/ev3/interpreter.cpp sim/ev3/memory.cpp sim/ev3/ports.cpp
// Sources: sim/ev3/program.cpp sim/carriage.cpp sim/optics.cpp sim/pieces.cpp sim/plant.cpp game/board.cpp
// Sources: hal/ev3/slice_loop.cpp hal/ev3/sliced_run.cpp hal/ev3/move_run.cpp hal/ev3/move_slice.cpp
// Sources: sim/ev3/encoder.cpp sim/ev3/motor_port.cpp base/error.cpp base/text.cpp sim/collisions.cpp

#include <algorithm>
#include <cstdlib>

#include "hal/ev3/brick_status.hpp"
#include "hal/ev3/leg_run.hpp"
#include "hal/ev3/leg_state.hpp"
#include "hal/ev3/move_run.hpp"
#include "sim/ev3/brick.hpp"

namespace {

using namespace ttt;
using namespace hal::ev3;
using Input = std::span<const std::uint8_t>;

constexpr std::uint16_t kCounter = 0x2A;

void find_replies(Input input, bool usb) {
  constexpr int kGlobals = 4;
  constexpr std::size_t kLongestRead = 7;
  ReplyFinder finder;
  while (!input.empty()) {
    const Input read = input.first(std::min(input.size(), usb ? kLargestFrame : kLongestRead));
    usb ? finder.add_reports(read) : finder.add_stream(read);
    input = input.subspan(read.size());
    while (const std::optional<Reply> reply = finder.take(kCounter, kGlobals)) {
      if (reply->accepted && reply->globals.size() != kGlobals) std::abort();
    }
  }
}

Reply reply_from(Input& input, int globals) {
  const Input body = input.first(std::min(input.size(), static_cast<std::size_t>(globals)));
  input = input.subspan(body.size());
  Reply reply{true, hal::Bytes(body.begin(), body.end())};
  reply.globals.resize(static_cast<std::size_t>(globals));
  return reply;
}

void read_status(Input input) {
  const BrickStatus status(reply_from(input, BrickStatus::command().globals));
  try {
    static_cast<void>(status.status(false));
    status.require_fit_to_move();
    status.require_light_sensor();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::kFault) std::abort();
  }
}

void follow_leg(Input input) {
  hal::Leg leg;
  leg.step_count = hal::kMostSteps;
  LegRun run(leg, 0);
  while (!input.empty() && run.take(reply_from(input, state::kSize))) {
    if (run.report().look_count > hal::kMostLooks || run.report().end > hal::LegEnd::kInterrupted) std::abort();
    if (run.next_command().code.empty()) std::abort();
  }
}

void follow_move(Input input) {
  const hal::AxisMove axis{.power_percent = 100, .edges = 2};
  MoveRun run({.axes = {axis, axis}, .work = hal::Move::Work::kLook}, 0);
  while (!input.empty() && run.take(reply_from(input, state::kSize))) {
    const hal::MoveReport& report = run.report();
    if (report.lit < 0 || report.end == hal::LegEnd::kStalled || report.end > hal::LegEnd::kInterrupted) std::abort();
    if (run.next_command().code.empty()) std::abort();
  }
}

void run_brick(Input input, bool usb, bool framed) {
  constexpr int kTicks = 20;
  sim::Plant plant({}, Seed{1});
  sim::ev3::Ev3Brick brick(plant, usb ? hal::Transport::Kind::kHidraw : hal::Transport::Kind::kSerial, Seed{1});
  hal::Bytes bytes = framed ? frame(kCounter, kDirectCommand, input) : hal::Bytes(input.begin(), input.end());
  for (const std::uint8_t byte : usb ? usb_report(bytes) : bytes) brick.receive(byte);
  for (int tick = 0; tick < kTicks; ++tick) {
    brick.tick();
    plant.tick();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const Input input = Input(data, size).subspan(1);
  const bool usb = (data[0] & 8U) != 0;
  switch (data[0] & 7U) {
    case 0:
      find_replies(input, usb);
      break;
    case 1:
      read_status(input);
      break;
    case 2:
      follow_leg(input);
      break;
    case 3:
      follow_move(input);
      break;
    default:
      run_brick(input, usb, data[0] % 2 == 0);
  }
  return 0;
}
