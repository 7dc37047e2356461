// This firmware drives the plotter's pins. docs/uno.md has the wiring.

#include "hal/uno/core/plotter.hpp"

#include "hal/firmware/board.hpp"

namespace ttt {
namespace firmware {
namespace {

/// A bridge is one channel of a TB6612 or an L293D.
struct Bridge {
  Pin enable;
  Pin forward;
  Pin backward;
  // These belong to the timer that drives `enable`.
  volatile uint8_t& control;
  uint8_t connect_bit;
  volatile uint8_t& compare;
  uint16_t steps;
};

const Bridge bridges[hal::kMotorCount] = {
    {Pin(5), Pin(4), Pin(7), TCCR0A, _BV(COM0B1), OCR0B, 256},
    {Pin(6), Pin(8), Pin(12), TCCR0A, _BV(COM0A1), OCR0A, 256},
    {Pin(3), Pin(10), Pin(11), TCCR2A, _BV(COM2B1), OCR2B, kTickSteps},
};
constexpr Pin kBridgesOn(2);
constexpr Pin kBeeper(9);
constexpr Pin kBusyLed(13);
// Each switch closes to ground.
constexpr Pin kTouchX(kA1);
constexpr Pin kTouchY(kA2);
constexpr Pin kRunButton(kA3);
constexpr uint8_t kLightChannel = 0;
constexpr uint8_t kBatteryChannel = 4;
/// The converter's range is 5 V, behind a divider of three to one.
constexpr uint32_t kBatteryRangeMillivolts = 15000;

hal::uno::Plotter plotter;
hal::uno::PlotterInputs inputs;
int8_t powers[hal::kMotorCount];
uint16_t beeper_hertz = 0;

void drive(const Bridge& bridge, int8_t percent) {
  // Both inputs high is the one state that brakes on either chip.
  bridge.forward.set(percent >= 0);
  bridge.backward.set(percent <= 0);
  const auto size = static_cast<uint8_t>(percent < 0 ? -percent : percent);
  if (size == 0 || size == 100) {
    bridge.control &= ~bridge.connect_bit;
    bridge.enable.set(true);
  } else {
    bridge.compare = static_cast<uint8_t>((size * bridge.steps + 50) / 100 - 1);
    bridge.control |= bridge.connect_bit;
  }
}

/// Timer 1 toggles the pin twice a period.
void beep(uint16_t hertz) {
  TCCR1B = 0;
  TCCR1A = 0;
  if (hertz == 0) return;
  TCNT1 = 0;
  OCR1A = static_cast<uint16_t>(F_CPU / 8 / 2 / hertz - 1);
  TCCR1A = _BV(COM1A0);
  TCCR1B = _BV(WGM12) | _BV(CS11);
}

void start_conversion(uint8_t channel) {
  ADMUX = _BV(REFS0) | channel;
  ADCSRA = _BV(ADEN) | _BV(ADSC) | _BV(ADPS2) | _BV(ADPS1) | _BV(ADPS0);
}

/// A conversion runs from one tick to the next. The light is read only during a leg, and the battery only between legs.
void read_analogue_pins() {
  if (bit_is_set(ADCSRA, ADSC)) return;
  if (ADMUX == (_BV(REFS0) | kLightChannel)) {
    inputs.sensors.light = ADC;
  } else {
    inputs.battery_millivolts = static_cast<uint16_t>(ADC * kBatteryRangeMillivolts / 1024);
  }
  start_conversion(plotter.busy() ? kLightChannel : kBatteryChannel);
}

void tick() {
  read_analogue_pins();
  inputs.sensors.contact[hal::kX] = !kTouchX.high();
  inputs.sensors.contact[hal::kY] = !kTouchY.high();
  inputs.run_button = !kRunButton.high();

  plotter.tick(inputs);

  for (uint8_t motor = 0; motor < hal::kMotorCount; ++motor) {
    const int8_t power = plotter.output(static_cast<hal::Motor>(motor));
    if (power != powers[motor]) drive(bridges[motor], power);
    powers[motor] = power;
  }
  const uint16_t hertz = plotter.tone().hertz;
  if (hertz != beeper_hertz) beep(hertz);
  beeper_hertz = hertz;
  kBusyLed.set(plotter.busy());
}

void set_up_pins() {
  for (const Bridge& bridge : bridges) {
    drive(bridge, 0);
    bridge.forward.make_output();
    bridge.backward.make_output();
    bridge.enable.make_output();
  }
  kBridgesOn.set(true);
  kBridgesOn.make_output();
  kBeeper.make_output();
  kBusyLed.make_output();
  kTouchX.make_input(true);
  kTouchY.make_input(true);
  kRunButton.make_input(true);
  // Timer 0 makes fast PWM at 977 Hz.
  TCCR0A = _BV(WGM01) | _BV(WGM00);
  TCCR0B = _BV(CS01) | _BV(CS00);
  beep(0);
  start_conversion(kBatteryChannel);
}

}  // namespace
}  // namespace firmware
}  // namespace ttt

int main() {
  ttt::firmware::set_up_pins();
  ttt::firmware::serve(ttt::firmware::plotter, ttt::firmware::tick);
}
