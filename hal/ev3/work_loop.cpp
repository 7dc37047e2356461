#include "hal/ev3/work_loop.hpp"

#include <algorithm>
#include <cmath>

#include "hal/ev3/sliced_run.hpp"
#include "hal/ev3/wiring.hpp"

namespace ttt::hal::ev3::moves {
namespace {

using state::kNowMs;
using state::kPower;

int lit_samples(const Move& move) { return std::max<int>(move.samples, 1); }
int dark_samples(const Move& move) { return (lit_samples(move) + 1) / 2; }

}  // namespace

void WorkLoop::begin_wait(Stage stage, int time_ms) {
  code_.set(kStage, stage);
  code_.add(kStageDueMs, kNowMs, time_ms);
}

void WorkLoop::begin_sum(Stage stage, int samples) {
  code_.set(kStage, stage);
  code_.set(kSum, 0);
  code_.set(kSamplesLeft, samples);
}

// The stages are tested in reverse order, so that one pass advances by only one stage.
void WorkLoop::run_stages(std::optional<Variable> stalled) {
  const Label done = code_.label();
  code_.when(is(kStage, kTravelling), [&] {
    code_.jump_if(is_not(kAnyAxisPower, 0), done);
    begin_wait(kSettling, move_.settle_ms);
  });
  code_.jump_if(kNowMs < kStageDueMs, done);
  if (stalled) end_if(is_not(*stalled, 0), LegEnd::kStalled);
  if (move_.work == Move::Work::kLook) {
    look(done);
  } else if (move_.work == Move::Work::kStroke) {
    end_if(is(kStage, kLast), LegEnd::kDone);
    code_.set(kPower[kPliers], usable_power(move_.pliers_percent));
    begin_wait(kLast, move_.work_ms);
  } else {
    end_if(is(kStage, kSettling), LegEnd::kDone);
  }
  code_.place(done);
}

void WorkLoop::look(Label done) {
  code_.when(kSamplesLeft > 0, [&] {
    read_sensor(kLightPort, kReading);
    code_.add(kSum, kSum, kReading);
    code_.subtract(kSamplesLeft, kSamplesLeft, 1);
    code_.jump_if(kSamplesLeft > 0, done);
  });
  end_if(is(kStage, kLast), LegEnd::kDone);
  code_.when(is(kStage, kCooling), [&] { begin_sum(kLast, dark_samples(move_)); });
  code_.when(is(kStage, kLit), [&] {
    code_.set(kSumLit, kSum);
    code_.set(kPower[kPliers], 0);
    begin_wait(kCooling, move_.work_ms);
  });
  code_.when(is(kStage, kWarming), [&] { begin_sum(kLit, lit_samples(move_)); });
  code_.when(is(kStage, kBefore), [&] {
    code_.set(kSumBefore, kSum);
    code_.set(kPower[kPliers], usable_power(move_.pliers_percent));
    begin_wait(kWarming, move_.work_ms);
  });
  code_.when(is(kStage, kSettling), [&] { begin_sum(kBefore, dark_samples(move_)); });
}

int light_mode_for(const Move& move) {
  if (move.work != Move::Work::kLook) return kKeepMode;
  return move.pliers_percent == 0 ? kReflectedMode : kAmbientMode;
}

bool take_look(const Reply& reply, const Move& move, MoveReport& report) {
  if (move.work != Move::Work::kLook || reply.integer(state::kEnding) != state::ending(LegEnd::kDone)) return true;
  bool whole = true;
  const auto mean = [&](Variable sum, int samples) -> std::int16_t {
    const double counts = kCountsPerPercent * static_cast<double>(reply.real(sum)) / samples;
    whole = whole && std::isfinite(counts);
    if (!whole) return 0;
    return static_cast<std::int16_t>(std::lround(std::clamp(counts, 0.0, kFullScale) * kPartsOfCount));
  };
  report.before = mean(kSumBefore, dark_samples(move));
  report.lit = mean(kSumLit, lit_samples(move));
  report.after = mean(kSum, dark_samples(move));
  return whole;
}

}  // namespace ttt::hal::ev3::moves
