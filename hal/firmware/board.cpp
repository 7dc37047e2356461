#include "hal/firmware/board.hpp"

#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <avr/wdt.h>

namespace ttt {
namespace firmware {
namespace {

constexpr uint32_t kBaud = 115200;
/// The queue holds 11 ms of bytes. More are lost, like any others that the link loses.
constexpr uint8_t kQueueSize = 128;

// Each counter has one writer and is one byte wide, so no access needs a lock. They wrap round together.
volatile uint8_t queue[kQueueSize];
volatile uint8_t bytes_queued = 0;
volatile uint8_t bytes_taken = 0;
volatile uint8_t ticks_due = 0;
uint8_t ticks_done = 0;

/// A watchdog reset leaves the watchdog running at its shortest period, so this comes before all other start-up code.
__attribute__((naked, used, section(".init3"))) void stop_watchdog() {
  __asm__ volatile(
      "out %0, __zero_reg__\n"
      "ldi r24, %2\n"
      "sts %1, r24\n"
      "sts %1, __zero_reg__\n" ::"I"(0x34 /* MCUSR */),
      "n"(0x60 /* WDTCSR */), "M"(_BV(WDCE) | _BV(WDE)));
}

void start_uart() {
  UCSR0A = _BV(U2X0);
  UBRR0 = (F_CPU / 8 + kBaud / 2) / kBaud - 1;
  UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
  UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

void start_tick() {
  static_assert(F_CPU / 64 / kTickSteps == 1000, "the tick must be a millisecond");
  OCR2A = kTickSteps - 1;
  TCCR2A |= _BV(WGM21) | _BV(WGM20);
  TCCR2B = _BV(WGM22) | _BV(CS22);
  TIMSK2 = _BV(TOIE2);
}

void sleep_until_needed(bool sending) {
  cli();
  if (bytes_queued == bytes_taken && ticks_due == ticks_done) {
    if (sending) UCSR0B |= _BV(UDRIE0);
    // The instruction after sei() always runs first, so no interrupt can slip in before the sleep.
    sei();
    sleep_cpu();
  }
  sei();
}

}  // namespace

ISR(USART_RX_vect) {
  const uint8_t byte = UDR0;
  if (static_cast<uint8_t>(bytes_queued - bytes_taken) == kQueueSize) return;
  queue[bytes_queued % kQueueSize] = byte;
  ++bytes_queued;
}

// This interrupt only wakes the main loop.
ISR(USART_UDRE_vect) { UCSR0B &= ~_BV(UDRIE0); }

ISR(TIMER2_OVF_vect) { ++ticks_due; }

void serve(hal::uno::Endpoint& link, void (*tick)()) {
  wdt_enable(WDTO_120MS);
  start_uart();
  start_tick();
  set_sleep_mode(SLEEP_MODE_IDLE);
  sleep_enable();
  for (;;) {
    if (ticks_done != ticks_due) {
      ++ticks_done;
      link.tick_link();
      tick();
      wdt_reset();
    }
    if (bytes_taken != bytes_queued) {
      link.receive(queue[bytes_taken % kQueueSize]);
      ++bytes_taken;
    }
    if (link.has_output() && bit_is_set(UCSR0A, UDRE0)) UDR0 = link.next_output();
    sleep_until_needed(link.has_output());
  }
}

}  // namespace firmware
}  // namespace ttt

/// The compiler wants this for abstract classes, and avr-libc has none. The watchdog ends the wait.
extern "C" void __cxa_pure_virtual() {  // NOLINT(bugprone-reserved-identifier)
  for (;;) sleep_cpu();
}
