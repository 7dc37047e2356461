#include "sim/uno/plotter.hpp"

#include <algorithm>
#include <optional>

#include "hal/uno/core/plotter.hpp"
#include "sim/uno/board.hpp"

namespace ttt::sim::uno {
namespace {

/// A quick tap holds the button down for this long.
constexpr int kPressMs = 40;

class PlotterBoard : public Board {
 public:
  PlotterBoard(Plant& plant, Seed seed) : Board(seed), plant_(plant) {}

  void press_run() override { run_held_ms_ = kPressMs; }

 private:
  hal::uno::Endpoint& boot() override { return firmware_.emplace(); }

  void work_pins() override {
    const int light = firmware_->reads_light() ? plant_.light() : 0;
    firmware_->tick({
        .sensors = {{plant_.contact(hal::kX), plant_.contact(hal::kY)}, static_cast<std::uint16_t>(light)},
        .run_button = run_held_ms_ > 0,
        .battery_millivolts = static_cast<std::uint16_t>(plant_.battery_volts() * 1000),
    });
    run_held_ms_ = std::max(run_held_ms_ - 1, 0);
    for (const hal::Motor motor : {hal::kX, hal::kY, hal::kPliers}) {
      plant_.drive(motor, {firmware_->output(motor) * 0.01});
    }
    if (firmware_->tone_began()) plant_.beep({firmware_->tone().hertz, firmware_->tone().length_ms});
  }

  void float_pins() override {
    run_held_ms_ = 0;
    for (const hal::Motor motor : {hal::kX, hal::kY, hal::kPliers}) plant_.drive(motor, {.floating = true});
  }

  Plant& plant_;
  std::optional<hal::uno::Plotter> firmware_;
  int run_held_ms_ = 0;
};

}  // namespace

std::unique_ptr<Brick> make_plotter(Plant& plant, Seed seed) { return std::make_unique<PlotterBoard>(plant, seed); }

}  // namespace ttt::sim::uno
