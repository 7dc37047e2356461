#pragma once

#include <deque>

#include "base/random.hpp"
#include "hal/link/transport.hpp"
#include "sim/brick.hpp"
#include "sim/world.hpp"

namespace ttt::sim {

/// The kind and the timing of a link.
struct WireSpec {
  hal::Transport::Kind kind = hal::Transport::Kind::kSerial;
  /// The USB tower's driver shows what has arrived only once nothing has come for longer than this, and it does not
  /// wake a reader that is waiting then.
  int hold_ms = 0;
  /// The time that one byte takes on the wire.
  double byte_ms = 0;
  /// These delays are added on the way to the brick, and on the way back.
  double outward_ms = 0;
  double return_ms = 0;
  /// The host hears what it sends, as with a serial infrared tower.
  bool echo = false;
  /// How long a closed Bluetooth port takes to disconnect. If it is opened again meanwhile, it opens without an error
  /// and is hung up when that time is over.
  double disconnect_ms = 0;
};

/// The link between a driver and an emulated brick, with its delays and its faults. It ticks the brick.
class Wire final : public hal::Transport, public Actor {
 public:
  /// Waiting for bytes sleeps on `clock`, which must call tick() each millisecond.
  Wire(const WireSpec& spec, Brick& brick, hal::Clock& clock, Seed seed)
      : spec_(spec), brick_(brick), clock_(clock), random_(seed) {}

  void tick();
  void act(int /*passed_ms*/) override { tick(); }

  /// Makes a new connection at once, for a host whose port is opened and closed elsewhere.
  void connect();

  void open(const hal::LineSettings& settings) override;
  [[nodiscard]] Kind kind() const override { return spec_.kind; }
  void write(std::span<const std::uint8_t> bytes) override;
  [[nodiscard]] hal::Bytes read(hal::Milliseconds timeout) override;

  /// While the wire is cut, nothing gets through either way.
  void set_cut(bool cut) { cut_ = cut; }
  /// Sets the share of bytes that are spoilt: half of them are lost, and half have a bit flipped.
  void set_noise(double share) { noise_ = share; }
  /// Loses the next byte in either direction.
  void lose_next_byte() { loses_next_ = true; }

 private:
  /// This many bytes arrive in the same millisecond.
  struct Burst {
    double due_ms;
    std::size_t size;
  };
  /// The bytes that are on their way in one direction.
  struct Channel {
    hal::Bytes bytes;
    std::deque<Burst> bursts;
    double free_at_ms = 0;
  };

  enum class PortState { kClosed, kConnected, kDisconnecting };

  /// Throws `link_lost` once the port has been hung up.
  void require_port() const;
  void put(Channel& channel, std::span<const std::uint8_t> bytes, double delay_ms);
  [[nodiscard]] bool has_due(const Channel& channel) const {
    return !channel.bursts.empty() && channel.bursts.front().due_ms <= now_ms_;
  }
  /// Returns those bytes that arrive now and are not lost. They are good until the next call.
  [[nodiscard]] std::span<const std::uint8_t> take_due(Channel& channel);
  void hand_to_host(std::span<const std::uint8_t> bytes);

  WireSpec spec_;
  Brick& brick_;
  hal::Clock& clock_;
  Random random_;
  double now_ms_ = 0;
  Channel outward_;
  Channel back_;
  hal::Bytes due_;
  hal::Bytes arrived_;
  PortState port_ = PortState::kClosed;
  double hang_up_at_ms_ = 0;
  bool cut_ = false;
  double noise_ = 0;
  bool loses_next_ = false;
  double last_arrival_ms_ = 0;
};

}  // namespace ttt::sim
