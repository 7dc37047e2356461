#pragma once

#include <deque>

#include "base/random.hpp"
#include "hal/link/transport.hpp"
#include "sim/brick.hpp"

namespace ttt::sim {

struct WireSpec {
  hal::Transport::Kind kind = hal::Transport::Kind::kSerial;
  /// The USB tower's driver shows what has arrived only once nothing has come for longer than this, and it does not
  /// wake a reader that is waiting then.
  int hold_ms = 0;
  /// The time that one byte takes on the wire.
  double byte_ms = 0;
  /// Added on the way to the brick, and on the way back.
  double outward_ms = 0;
  double return_ms = 0;
  /// The host hears what it sends, as with a serial infrared tower.
  bool echo = false;
};

/// The link between a driver and an emulated brick, with its delays and its faults. It ticks the brick.
class Wire : public hal::Transport {
 public:
  /// Waiting for bytes sleeps on `clock`, which must call tick() each millisecond.
  Wire(const WireSpec& spec, Brick& brick, hal::Clock& clock, Seed seed)
      : spec_(spec), brick_(brick), clock_(clock), random_(seed) {}

  void tick();

  void open(const hal::LineSettings& settings) override;
  [[nodiscard]] Kind kind() const override { return spec_.kind; }
  void write(std::span<const std::uint8_t> bytes) override;
  [[nodiscard]] hal::Bytes read(hal::Milliseconds timeout) override;

  /// While cut, nothing gets through either way.
  void set_cut(bool cut) { cut_ = cut; }
  /// The share of bytes that are spoilt: half of them are lost, and half have a bit flipped.
  void set_noise(double share) { noise_ = share; }
  /// The next byte in either direction is lost.
  void lose_next_byte() { loses_next_ = true; }

 private:
  struct InFlight {
    double due_ms;
    std::uint8_t byte;
  };
  struct Lane {
    std::deque<InFlight> bytes;
    double free_at_ms = 0;
  };

  void put(Lane& lane, std::span<const std::uint8_t> bytes, double delay_ms);
  [[nodiscard]] hal::Bytes take_due(Lane& lane);

  WireSpec spec_;
  Brick& brick_;
  hal::Clock& clock_;
  Random random_;
  double now_ms_ = 0;
  Lane outward_;
  Lane back_;
  hal::Bytes arrived_;
  bool cut_ = false;
  double noise_ = 0;
  bool loses_next_ = false;
  double last_arrival_ms_ = 0;
};

}  // namespace ttt::sim
