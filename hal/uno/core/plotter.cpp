#include "hal/uno/core/plotter.hpp"

namespace ttt {
namespace hal {
namespace uno {
namespace {

constexpr uint8_t kButtonDebounceMs = 10;

}  // namespace

void Plotter::tick(const PlotterInputs& inputs) {
  runner_.tick(inputs.sensors);
  watch_run_button(inputs.run_button);
  battery_.millivolts = inputs.battery_millivolts;
  if (playing_ < tune_.count && tone_ms_++ >= tone().length_ms) {
    ++playing_;
    tone_ms_ = 1;
  }
}

void Plotter::watch_run_button(bool contact) {
  const bool edge = run_button_.sample(contact, kButtonDebounceMs);
  if (runner_.busy()) {
    run_armed_ = false;
  } else if (!run_button_.level()) {
    run_armed_ = run_armed_ || !contact;
  } else if (edge && run_armed_) {
    run_.pressed = true;
  }
}

void Plotter::begin_session() {
  runner_.abort(LegEnd::kStopped);
  run_.pressed = run_armed_ = false;
}

void Plotter::lose_host() { runner_.abort(LegEnd::kInterrupted); }

template <typename Job>
bool Plotter::start(const Frame& request) {
  Job job;
  if (runner_.busy() || !unpack(request, job)) return false;
  runner_.start(job);
  return true;
}

bool Plotter::execute(const Frame& request, Frame& reply) {
  switch (request.tag) {
    case kStartLeg:
      return start<Leg>(request);
    case kStartOwnLightLeg:
      return start<OwnLightLeg>(request);
    case kStartMove:
      return start<Move>(request);
    case kStartPulsedMove:
      return start<PulsedMove>(request);
    case kPollMove:
      return runner_.busy() || pack(runner_.move_report(), reply);
    case kPollLeg:
      return runner_.busy() || pack(runner_.leg_report(), reply);
    case kStopLeg:
      runner_.abort(LegEnd::kStopped);
      return true;
    case kPlayTune:
      return play_tune(request);
    case kTakeRun:
      pack(run_, reply);
      run_.pressed = false;
      return true;
    case kReadBattery:
      return pack(battery_, reply);
    default:
      return false;
  }
}

bool Plotter::play_tune(const Frame& request) {
  Tune tune;
  if (!unpack(request, tune)) return false;
  tune_ = tune;
  playing_ = 0;
  tone_ms_ = 0;
  return true;
}

}  // namespace uno
}  // namespace hal
}  // namespace ttt
