#pragma once

#include "hal/core/debouncer.hpp"
#include "hal/core/runner.hpp"
#include "hal/uno/core/plotter_messages.hpp"

namespace ttt {
namespace hal {
namespace uno {

struct PlotterInputs {
  Inputs sensors;
  bool run_button;
  uint16_t battery_millivolts;
};

/// Does all that the plotter's firmware does, short of touching pins. The emulator runs it too.
class Plotter final : public Endpoint {
 public:
  Plotter() : Endpoint(kPlotter) {}

  /// Call this once a millisecond.
  void tick(const PlotterInputs& inputs);

  bool busy() const { return runner_.busy(); }
  bool reads_light() const { return runner_.reads_light(); }
  /// Returns a motor's power in per cent, negative for reverse. 0 is brake.
  int8_t output(Motor motor) const { return runner_.output(motor); }
  /// Returns what the beeper sounds now; 0 hertz is silence.
  Tone tone() const { return playing_ < tune_.count ? tune_.tones[playing_] : Tone(); }
  /// Returns whether tone() began with the last tick.
  bool tone_began() const { return playing_ < tune_.count && tone_ms_ == 1; }

 private:
  void begin_session() override;
  void lose_host() override;
  bool execute(const Frame& request, Frame& reply) override;

  template <typename Job>
  bool start(const Frame& request);
  bool play_tune(const Frame& request);
  void watch_run_button(bool contact);

  Runner runner_;
  Tune tune_;
  uint8_t playing_ = 0;
  uint16_t tone_ms_ = 0;
  Debouncer run_button_;
  bool run_armed_ = false;  // The button has been up since the session began and the last leg or move ended.
  RunButton run_;
  Battery battery_;
};

}  // namespace uno
}  // namespace hal
}  // namespace ttt
