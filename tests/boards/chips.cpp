#include "tests/boards/chips.hpp"

#include <avr_ioport.h>
#include <sim_avr.h>

#include <stdexcept>

#include "boards/mole/kind.hpp"
#include "boards/mole/model.hpp"
#include "boards/ovid/kind.hpp"
#include "boards/ovid/model.hpp"
#include "boards/tiles/kind.hpp"
#include "boards/tiles/model.hpp"
#include "tests/support/avr/chip.hpp"
#include "tests/support/paths.hpp"

namespace ttt::test {
namespace {

using game::Cell;

constexpr double kCyclesPerUs = 16;

class WiredChip : public Chip {
 public:
  explicit WiredChip(const std::string& name) : Chip(build_path("firmware/" + name + ".hex")) {
    const auto on_direction = [](avr_irq_t* /*signal*/, std::uint32_t /*bits*/, void* self) {
      // The register is written only after this call.
      static_cast<WiredChip*>(self)->later<&WiredChip::directions_changed>(1, static_cast<WiredChip*>(self));
    };
    for (const char port : {'B', 'C', 'D'}) {
      avr_irq_register_notify(avr_io_getirq(&avr(), AVR_IOCTL_IOPORT_GETIRQ(port), IOPORT_IRQ_DIRECTION_ALL),
                              on_direction, this);
    }
  }

  /// Calls `ended` after each pulse on a pin.
  void watch_pulses(int pin, const std::function<void(const Pulse&)>& ended) {
    watch(pin, [=, this, start_us = 0.0](bool high) mutable {
      if (high) start_us = microseconds();
      if (!high) ended({pin, start_us, microseconds() - start_us});
    });
  }

 protected:
  virtual void directions_changed() = 0;

  template <auto Method, typename Self>
  void later(double cycles, Self* self) {
    const auto call = [](avr_t* /*avr*/, avr_cycle_count_t /*when*/, void* which) -> avr_cycle_count_t {
      (static_cast<Self*>(which)->*Method)();
      return 0;
    };
    avr_cycle_timer_register(&avr(), static_cast<avr_cycle_count_t>(cycles), call, self);
  }
};

/// The matrix has its rows on A0 to A2. A column is low if closed switches join it to a low row: by one switch if each
/// has a diode, and otherwise by any way round.
class MatrixChip : public WiredChip {
 public:
  struct Wiring {
    int first_column;
    int columns;
    bool diodes;
  };

  /// `read_switches` gives the closed switches: nine bits for each three columns.
  MatrixChip(const std::string& name, Wiring wiring, std::function<unsigned()> read_switches)
      : WiredChip(name), wiring_(wiring), read_switches_(std::move(read_switches)) {}

  void tick() override {
    closed_ = read_switches_();
    directions_changed();
    Chip::tick();
  }

 private:
  void directions_changed() override {
    unsigned low = 0;
    for (int round = 0; round < (wiring_.diodes ? 1 : 3); ++round) {
      for (int row = 0; row < 3; ++row) {
        const unsigned joined = ((closed_ >> (3 * row)) & 7U) | ((closed_ >> (9 + 3 * row)) & 7U) << 3U;
        if (output(kA0 + row) == 1.0) throw std::runtime_error("a row is driven high");
        if (output(kA0 + row) == 0.0 || (!wiring_.diodes && (joined & low) != 0)) low |= joined;
      }
    }
    const bool pulled = pulled_up(wiring_.first_column + wiring_.columns - 1);
    if (std::exchange(shown_, {low, pulled}) == std::pair(low, pulled)) return;
    for (int column = 0; column < wiring_.columns; ++column)
      set_switch(wiring_.first_column + column, ((low >> column) & 1U) != 0);
  }

  Wiring wiring_;
  std::function<unsigned()> read_switches_;
  unsigned closed_ = 0;
  std::pair<unsigned, bool> shown_;
};

class MoleChip : public WiredChip {
 public:
  MoleChip(boards::MoleModel& model, std::vector<Pulse>& pulses) : WiredChip("mole"), model_(model), pulses_(pulses) {
    watch_pulses(12, [this](const Pulse& pulse) { take_bit(pulse); });
    watch_pulses(9, [this](const Pulse& pulse) {
      pulses_.push_back(pulse);
      model_.pulse_hammer(pulse.width_us);
    });
  }

  void tick() override {
    model_.tick();
    set_switch(kA2, model_.restart_closed());
    Chip::tick();
  }

 private:
  static constexpr std::array<int, 9> kPads{2, 3, 4, 5, 6, 7, 8, kA0, kA1};

  void directions_changed() override {
    for (const Cell pad : game::kCells) {
      const int pin = kPads[pad.index()];
      const bool drained = output(pin) == 0.0;
      if (std::exchange(drained_[pad.index()], drained) == drained) continue;
      set_input(pin, false);
      if (drained) continue;
      charging_ = pin;
      later<&MoleChip::charged>(model_.charge_us(pad) * kCyclesPerUs, this);
    }
  }

  void charged() { set_input(charging_, true); }

  /// A WS2812B's bit is high for 0.4 or 0.8 us, give or take 0.15. The oldest parts latch after 6 us.
  void take_bit(const Pulse& pulse) {
    const bool one = pulse.width_us > 0.6;
    if (std::abs(pulse.width_us - (one ? 0.8 : 0.4)) > 0.15) throw std::runtime_error("a pixel's bit is out of time");
    if (pulse.start_us - std::exchange(last_bit_us_, pulse.start_us) > 6) bits_ = 0;
    if (bits_ == 24 * strip_.size()) throw std::runtime_error("more than nine pixels were sent");
    auto& [green, red, blue] = strip_[bits_ / 24];
    std::uint8_t& byte = *std::array{&green, &red, &blue}[bits_ / 8 % 3];
    byte = static_cast<std::uint8_t>(byte << 1U | (one ? 1 : 0));
    if (++bits_ == 24 * strip_.size()) model_.light(strip_.data());
  }

  boards::MoleModel& model_;
  std::vector<Pulse>& pulses_;
  std::array<bool, 9> drained_{};
  int charging_ = 0;
  std::array<boards::core::Pixel, 9> strip_{};
  std::size_t bits_ = 0;
  double last_bit_us_ = 0;
};

sim::uno::GridTable wire_tiles(const boards::TilesSettings& settings, Seed seed, std::vector<Pulse>& pulses) {
  auto model = std::make_unique<boards::TilesModel>(settings, seed);
  boards::TilesModel& tiles = *model;
  auto chip = std::make_unique<MatrixChip>("tiles", MatrixChip::Wiring{kA3, 3, false}, [&tiles] {
    tiles.tick();
    return tiles.closed().bits();
  });
  for (const Cell box : game::kCells) {
    chip->watch_pulses(1 + box.number, [box, &tiles, &pulses](const Pulse& pulse) {
      pulses.push_back(pulse);
      tiles.pulse(box, pulse.width_us);
    });
  }
  return {std::move(model), std::move(chip)};
}

}  // namespace

sim::uno::GridTable wire_chip(const controller::Config& config, Seed seed, std::vector<Pulse>& pulses) {
  if (config.table == "tiles") return wire_tiles(config.tables.get<boards::TilesKind>().settings, seed, pulses);
  if (config.table == "mole") {
    auto model = std::make_unique<boards::MoleModel>(config.tables.get<boards::MoleKind>().settings, seed);
    auto chip = std::make_unique<MoleChip>(*model, pulses);
    return {std::move(model), std::move(chip)};
  }
  auto model = std::make_unique<boards::OvidModel>(config.tables.get<boards::OvidKind>().settings, seed);
  auto chip = std::make_unique<MatrixChip>("ovid", MatrixChip::Wiring{2, 6, true}, [&holes = *model] {
    holes.tick();
    return holes.closed();
  });
  return {std::move(model), std::move(chip)};
}

std::unique_ptr<sim::Brick> wire_reed_matrix(const unsigned& closed, bool diodes) {
  return std::make_unique<MatrixChip>("ovid", MatrixChip::Wiring{2, 6, diodes}, [&closed] { return closed; });
}

}  // namespace ttt::test
