#include "tests/support/avr/chip.hpp"

#include <avr_adc.h>
#include <avr_extint.h>
#include <avr_ioport.h>
#include <avr_timer.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_hex.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <tuple>
#include <utility>

/// libsimavr never frees its signals, nor all of a file that it has read.
extern "C" const char* __lsan_default_suppressions() {  // NOLINT(bugprone-reserved-identifier)
  return "leak:libsimavr";
}

namespace ttt::test {
namespace {

constexpr std::uint64_t kCyclesPerMs = 16'000;
/// Optiboot is linked for this address, since avr-gcc 5.4 makes it 20 bytes too long for its usual place at 0x7E00.
constexpr avr_flashaddr_t kBootloader = 0x7D00;

constexpr std::uint64_t kCyclesPerByte = kCyclesPerMs * 1000 * 10 / 115'200;
/// The UART keeps this many bytes for the program. In an unbroken stream, the next one is overwritten.
constexpr int kReceiveBufferBytes = 2;
constexpr int kTimer1Pin = 9;

// These addresses and bits are from the ATmega328P's data sheet.
constexpr int kPinB = 0x23;
constexpr int kResetCause = 0x54;
constexpr int kTccr1a = 0x80;
constexpr int kTccr1b = 0x81;
constexpr int kIcr1Low = 0x86;
constexpr int kIcr1High = 0x87;
constexpr int kUcsr0b = 0xC1;
constexpr std::uint8_t kCom1aBits = 0xC0;
constexpr std::uint8_t kReceiveInterruptBit = 0x80;
constexpr std::uint8_t kPowerOn = 1;
constexpr std::uint8_t kResetPin = 2;

struct PortBit {
  explicit PortBit(int pin) : port(pin < 8 ? 2 : pin < kA0 ? 0 : 1), bit(pin < kA0 ? pin % 8 : pin - kA0) {}

  [[nodiscard]] char letter() const { return static_cast<char>('B' + port); }
  [[nodiscard]] int input() const { return kPinB + 3 * port; }
  [[nodiscard]] bool is_output(const avr_t& avr) const { return ((avr.data[input() + 1] >> bit) & 1) != 0; }
  [[nodiscard]] bool is_set(const avr_t& avr) const { return ((avr.data[input() + 2] >> bit) & 1) != 0; }
  [[nodiscard]] avr_irq_t* signal(avr_t& avr) const {
    return avr_io_getirq(&avr, AVR_IOCTL_IOPORT_GETIRQ(letter()), bit);
  }
  void put(std::uint8_t& bits, bool value) const {
    bits = static_cast<std::uint8_t>((bits & ~(1U << bit)) | (value ? 1U << bit : 0U));
  }

  int port;
  int bit;
};

struct PwmOutput {
  int pin;
  int timer;  // This is the address of TCCRnA, which TCCRnB, TCNTn, OCRnA and OCRnB follow.
  bool second;
};
constexpr std::array<PwmOutput, 4> kPwmOutputs{{{6, 0x44, false}, {5, 0x44, true}, {11, 0xB0, false}, {3, 0xB0, true}}};

/// Returns nothing if the timer leaves the pin to its port.
std::optional<double> duty(const avr_t& avr, const PwmOutput& pwm) {
  const std::uint8_t* const timer = avr.data + pwm.timer;
  const int connection = (timer[0] >> (pwm.second ? 4 : 6)) & 3;
  if (connection == 0) return std::nullopt;
  if (connection != 2 || (timer[0] & 3) != 3 || (timer[1] & 7) == 0) throw std::runtime_error("not plain fast PWM");
  const int top = (timer[1] & 8) != 0 ? timer[3] : 255;
  return std::min((timer[pwm.second ? 4 : 3] + 1.0) / (top + 1), 1.0);
}

/// Timer 1 counts up to ICR1 in its modes 8, 10, 12 and 14.
bool icr1_is_top(const avr_t& avr) {
  const int mode = (avr.data[kTccr1a] & 3) | ((avr.data[kTccr1b] >> 1) & 12);
  return mode >= 8 && mode % 2 == 0;
}

/// Loads only the file's first run of bytes, which is all the code.
void load(avr_t& avr, const std::string& hex_path, avr_flashaddr_t address) {
  ihex_chunk_p chunks = nullptr;
  if (read_ihex_chunks(hex_path.c_str(), &chunks) <= 0) throw std::runtime_error("cannot read " + hex_path);
  avr_loadcode(&avr, chunks->data, chunks->size, address);
  free_ihex_chunks(chunks);
}

void release(avr_t* avr) {
  avr_terminate(avr);
  std::free(avr);
}

/// libsimavr takes an ADIW or SBIW of 12 to 15 for a two-word CALL, so a skip over it passes the next instruction too.
/// avr-g++ 14 divides by 16 that way. Such a word is therefore a NOP while the instruction before it runs.
int run_one_instruction(avr_t& avr) {
  if (avr.pc + 3 > avr.flashend) return avr_run(&avr);
  std::uint8_t& low = avr.flash[avr.pc + 2];
  std::uint8_t& high = avr.flash[avr.pc + 3];
  if ((high & 0xFEU) != 0x96 || (low & 0x0CU) != 0x0C) return avr_run(&avr);
  const auto word = std::pair(std::exchange(low, 0), std::exchange(high, 0));
  const int state = avr_run(&avr);
  std::tie(low, high) = word;
  return state;
}

avr_cycle_count_t do_nothing(avr_t* /*avr*/, avr_cycle_count_t /*when*/, void* /*which*/) { return 0; }

}  // namespace

Chip::Chip(const std::string& hex_path) : avr_(avr_make_mcu_by_name("atmega328p"), release) {
  avr_init(avr_.get());
  avr_->frequency = kCyclesPerMs * 1000;
  avr_->vcc = avr_->avcc = avr_->aref = 5000;
  avr_->sleep = [](avr_t* /*avr*/, avr_cycle_count_t /*cycles*/) {};
  avr_->codeend = avr_->flashend;
  avr_->reset_pc = kBootloader;
  load(*avr_, TTT_OPTIBOOT, kBootloader);
  if (!hex_path.empty()) load(*avr_, hex_path, 0);
  const auto on_byte = [](avr_irq_t* /*signal*/, std::uint32_t byte, void* self) {
    static_cast<Chip*>(self)->send(std::array{static_cast<std::uint8_t>(byte)});
  };
  avr_irq_register_notify(avr_io_getirq(avr_.get(), AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_byte, this);
  guard_icr1();
  reset(kPowerOn);
}

/// The real chip ignores a write to ICR1 unless Timer 1 is in a mode that counts up to it.
void Chip::guard_icr1() {
  const auto on_write = [](avr_t* avr, avr_io_addr_t address, std::uint8_t value, void* /*unused*/) {
    if (icr1_is_top(*avr)) avr->data[address] = value;
  };
  for (const int address : {kIcr1Low, kIcr1High}) avr_register_io_write(avr_.get(), address, on_write, nullptr);
}

void Chip::reset(std::uint8_t cause) {
  avr_reset(avr_.get());
  avr_->data[kResetCause] = cause;
}

void Chip::port_opened() { reset(kResetPin); }

void Chip::restart() { reset(kPowerOn); }

/// By default libsimavr sleeps while the UART is polled, and crawls while D2 or D3 is low.
void Chip::avoid_slow_paths() {
  std::uint32_t no_flags = 0;
  avr_ioctl(avr_.get(), AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
  for (const std::uint8_t interrupt : {0, 1}) avr_extint_set_strict_lvl_trig(avr_.get(), interrupt, 0);
}

void Chip::tick() {
  avr_t* const avr = avr_.get();
  const std::uint64_t cycles = kCyclesPerMs - std::min(excess_cycles_, kCyclesPerMs - 1);
  const std::uint64_t end = avr->cycle + cycles;
  // A sleeping chip jumps to its next event in the same step that serves one, so two timers are needed to stop it on
  // time.
  avr_cycle_timer_register(avr, cycles, do_nothing, avr);
  avr_cycle_timer_register(avr, cycles + 8, do_nothing, this);
  schedule_received_bytes();
  while (avr->cycle < end) {
    if (avr->sreg[S_I] != 0) unread_bytes_ = 0;
    if (avr->pc == kBootloader) {
      ++resets_;
      timer1_output_ = false;
      avoid_slow_paths();
    }
    const int state = run_one_instruction(*avr);
    if (state == cpu_Done || state == cpu_Crashed) throw std::runtime_error("the firmware has crashed");
  }
  excess_cycles_ = avr->cycle - end;
}

void Chip::receive(std::uint8_t byte) { incoming_.push_back(byte); }

/// A wire hands over a millisecond's bytes at once, so they are spread out here as they would be on the RX pin.
void Chip::schedule_received_bytes() {
  if (incoming_.empty()) return;
  const auto on_time = [](avr_t* /*avr*/, avr_cycle_count_t /*when*/, void* self) -> avr_cycle_count_t {
    Chip& chip = *static_cast<Chip*>(self);
    chip.deliver_received_byte();
    chip.next_byte_cycle_ += kCyclesPerByte;
    return chip.incoming_.empty() ? 0 : chip.next_byte_cycle_;
  };
  next_byte_cycle_ = std::max(next_byte_cycle_, avr_->cycle + 1);
  avr_cycle_timer_register(avr_.get(), next_byte_cycle_ - avr_->cycle, on_time, this);
}

/// libsimavr queues 63 bytes, which would hide an overrun. The bootloader polls the UART, and is not judged.
void Chip::deliver_received_byte() {
  const std::uint8_t byte = incoming_.front();
  incoming_.pop_front();
  if ((avr_->data[kUcsr0b] & kReceiveInterruptBit) != 0 && ++unread_bytes_ > kReceiveBufferBytes) {
    ++overruns_;
    return;
  }
  avr_raise_irq(avr_io_getirq(avr_.get(), AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte);
}

void Chip::hang() {
  std::array<std::uint8_t, 2> jump_to_itself{0xFF, 0xCF};
  avr_->pc = kBootloader - jump_to_itself.size();
  avr_loadcode(avr_.get(), jump_to_itself.data(), jump_to_itself.size(), avr_->pc);
  avr_->state = cpu_Running;
}

double Chip::microseconds() const { return static_cast<double>(avr_->cycle) * 1000 / kCyclesPerMs; }

std::uint8_t Chip::data(int address) const { return avr_->data[address]; }

std::optional<double> Chip::output(int pin) const {
  const PortBit port_bit(pin);
  if (!port_bit.is_output(*avr_)) return std::nullopt;
  const auto* const pwm = std::ranges::find(kPwmOutputs, pin, &PwmOutput::pin);
  const double by_port = port_bit.is_set(*avr_) ? 1 : 0;
  return pwm == kPwmOutputs.end() ? by_port : duty(*avr_, *pwm).value_or(by_port);
}

bool Chip::pulled_up(int pin) const { return !PortBit(pin).is_output(*avr_) && PortBit(pin).is_set(*avr_); }

void Chip::set_input(int pin, bool high) {
  const PortBit port_bit(pin);
  port_bit.put(driven_.at(port_bit.port), true);
  port_bit.put(levels_.at(port_bit.port), high);
  // Without this, any write to the port would put the pin back to its pull-up.
  avr_ioport_external_t external{static_cast<unsigned long>(port_bit.letter()), driven_.at(port_bit.port),
                                 levels_.at(port_bit.port)};
  avr_ioctl(avr_.get(), AVR_IOCTL_IOPORT_SET_EXTERNAL(port_bit.letter()), &external);
  avr_raise_irq(port_bit.signal(*avr_), high ? 1 : 0);
  // A reset clears the register, but the signal remembers its level and does not pass it on again.
  port_bit.put(avr_->data[port_bit.input()], high);
}

void Chip::set_analogue(int pin, double millivolts) {
  avr_raise_irq(avr_io_getirq(avr_.get(), AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0 + pin - kA0),
                static_cast<std::uint32_t>(std::ceil(millivolts)));
}

/// libsimavr reports some edges twice.
void Chip::Watcher::report(bool level) {
  if (std::exchange(high, level) != level) changed(level);
}

void Chip::watch(int pin, std::function<void(bool high)> changed) {
  Watcher& watcher = watchers_.emplace_back(Watcher{std::move(changed)});
  if (pin == kTimer1Pin) {
    watch_timer1_pin(watcher);
    return;
  }
  const auto on_level = [](avr_irq_t* /*signal*/, std::uint32_t level, void* which) {
    static_cast<Watcher*>(which)->report((level & 1U) != 0);
  };
  avr_irq_register_notify(PortBit(pin).signal(*avr_), on_level, &watcher);
}

/// In libsimavr both the timer and port B drive D9, so that any write to the port ends the timer's pulse. On the real
/// chip the COM1A bits choose one of them, so the pin's level is worked out anew whenever one of the three changes.
void Chip::watch_timer1_pin(Watcher& watcher) {
  if (std::exchange(timer1_watcher_, &watcher) != nullptr) throw std::logic_error("D9 is watched already");
  const auto on_timer = [](avr_irq_t* /*signal*/, std::uint32_t level, void* self) {
    static_cast<Chip*>(self)->timer1_output_ = (level & 1U) != 0;
    static_cast<Chip*>(self)->report_timer1_pin();
  };
  const auto on_register = [](avr_irq_t* /*signal*/, std::uint32_t /*value*/, void* self) {
    static_cast<Chip*>(self)->report_timer1_pin();
  };
  avr_t* const avr = avr_.get();
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_TIMER_GETIRQ('1'), TIMER_IRQ_OUT_COMP), on_timer, this);
  for (const int address : {kTccr1a, PortBit(kTimer1Pin).input() + 1, PortBit(kTimer1Pin).input() + 2}) {
    avr_irq_register_notify(avr_iomem_getirq(avr, address, nullptr, AVR_IOMEM_IRQ_ALL), on_register, this);
  }
}

void Chip::report_timer1_pin() {
  const PortBit port_bit(kTimer1Pin);
  const bool connected = (avr_->data[kTccr1a] & kCom1aBits) != 0;
  timer1_watcher_->report(port_bit.is_output(*avr_) && (connected ? timer1_output_ : port_bit.is_set(*avr_)));
}

}  // namespace ttt::test
