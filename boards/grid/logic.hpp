#pragma once

// The files named logic are C++14 without the standard library, because the firmware and the host both compile them.

#include "hal/core/debouncer.hpp"
#include "hal/uno/core/endpoint.hpp"
#include "hal/uno/core/serialize.hpp"

namespace ttt {
namespace boards {
namespace core {

constexpr uint8_t kCellCount = 9;
/// This is a set of cells, in which bit 0 is cell 1.
using Cells = uint16_t;
constexpr Cells kAllCells = 0777;
constexpr Cells only(uint8_t index) { return static_cast<Cells>(1U << index); }

/// These pulses turn a servo to 0 and to 180 degrees.
constexpr uint16_t kShortestPulseUs = 544;
constexpr uint16_t kLongestPulseUs = 2400;
/// A width of 0 sends no pulses, which leaves a servo limp.
constexpr bool is_pulse(uint16_t us) { return us == 0 || (us >= kShortestPulseUs && us <= kLongestPulseUs); }

/// A table has this one command. It carries all that the table should show and is answered with all that it senses, so
/// a board that has restarted is put right by the next one.
constexpr uint8_t kExchange = hal::uno::kFirstCommand;

/// This is the base of each table's firmware logic.
template <typename Command, typename Status>
class Logic : public hal::uno::Endpoint {
 protected:
  explicit Logic(hal::uno::Identity identity) : Endpoint(identity) {}
  ~Logic() = default;

  /// Forgets the presses that are in the status, now that they are reported or their host has gone.
  virtual void forget_presses() = 0;

  Command command_;
  Status status_;

 private:
  void begin_session() override { forget_presses(); }
  /// Every motion of these tables ends by itself.
  void lose_host() override {}

  bool execute(const hal::uno::Frame& request, hal::uno::Frame& reply) override {
    Command command;
    if (request.tag != kExchange || !hal::uno::unpack(request, command)) return false;
    command_ = command;
    hal::uno::pack(status_, reply);
    forget_presses();
    return true;
  }
};

constexpr uint8_t kRowCount = 3;

/// Debounces nine contacts, which are read one row each millisecond.
class Contacts {
 public:
  /// The low three bits of `closed` are the row's contacts. Returns whether one of them has settled in a new state.
  bool sample(uint8_t row, uint8_t closed) {
    constexpr uint8_t kSteadyScans = 5;
    const Cells before = closed_;
    for (uint8_t column = 0; column < 3; ++column) {
      const auto index = static_cast<uint8_t>(3 * row + column);
      if (contacts_[index].sample(((closed >> column) & 1) != 0, kSteadyScans)) closed_ ^= only(index);
    }
    return closed_ != before;
  }

  Cells closed() const { return closed_; }

 private:
  hal::Debouncer contacts_[kCellCount];
  Cells closed_ = 0;
};

}  // namespace core
}  // namespace boards
}  // namespace ttt
