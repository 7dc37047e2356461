#include "sim/uno/board.hpp"

#include <array>

namespace ttt::sim::uno {
namespace {

constexpr int kBootloaderMs = 1400;
/// An Uno's fuses set this start-up delay.
constexpr int kPowerOnMs = 65;
constexpr int kMostStrayBytes = 8;

}  // namespace

void Board::tick() {
  if (reset_ms_ > 0) {
    --reset_ms_;
    float_pins();
    return;
  }
  if (firmware_ == nullptr) firmware_ = &boot();
  firmware_->tick_link();
  work_pins();
  while (firmware_->has_output()) send(std::array{firmware_->next_output()});
}

void Board::receive(std::uint8_t byte) {
  if (firmware_ != nullptr) firmware_->receive(byte);
}

void Board::port_opened() { reset(kBootloaderMs); }

void Board::restart() { reset(kPowerOnMs); }

void Board::reset(int for_ms) {
  firmware_ = nullptr;
  reset_ms_ = for_ms;
  hal::Bytes stray(static_cast<std::size_t>(1 + random_.below(kMostStrayBytes)));
  for (std::uint8_t& byte : stray) byte = static_cast<std::uint8_t>(random_.below(256));
  send(stray);
}

}  // namespace ttt::sim::uno
