#pragma once

#include <string_view>

#include "base/error.hpp"
#include "hal/device.hpp"
#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {

/// Runs one axis about which nothing is known yet, while the other stays wherever it is.
class AxisDriver {
 public:
  AxisDriver(hal::Device& device, hal::Motor axis, bool reversed) : device_(device), axis_(axis), reversed_(reversed) {}

  /// Returns a move that ends at once after so many edges, or when they have not come in time.
  [[nodiscard]] hal::AxisMove move(int direction, int percent, int edges, double limit_ms) const;
  /// Throws a fault if the device did not finish, or if the other axis's switch changed.
  hal::AxisTrace run(const hal::AxisMove& move);

  [[nodiscard]] hal::Motor axis() const { return axis_; }
  [[nodiscard]] bool met_pegs() const { return met_pegs_; }
  /// Returns the longest chatter that the device has seen.
  [[nodiscard]] int bounce_ms() const { return bounce_ms_; }

  /// Returns the fault of an axis whose edges do not add up. `evidence` continues the words "The X axis".
  [[nodiscard]] Error uneven(std::string_view evidence) const;

 private:
  hal::Device& device_;
  hal::Motor axis_;
  bool reversed_;
  bool met_pegs_ = false;
  int bounce_ms_ = 0;
};

/// An axis of unknown speed is first run at this power.
constexpr int kCautiousPercent = 50;

}  // namespace ttt::motion::pegs
