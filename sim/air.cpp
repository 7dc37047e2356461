#include "sim/air.hpp"

#include <algorithm>

namespace ttt::sim {
namespace {

/// The pump reaches this pressure at full speed, and the second one just balances the jaws' rubber band.
constexpr double kPumpBar = 2;
constexpr double kGripBar = 0.7;
/// The jaws move at their full speed once the pressure is this far from that balance.
constexpr double kFullSpeedBar = 0.3;
constexpr double kValveMs = 200;
constexpr double kVentMs = 40;
constexpr double kEmptyBar = 1e-3;

}  // namespace

void Air::tick(double shutting) {
  if (shutting == 0 && pressure_bar_ == 0) return;
  valve_ = std::clamp(valve_ + shutting / kValveMs, 0.0, 1.0);
  const double pumped_bar =
      venting() ? 0 : std::max(kPumpBar * std::abs(shutting) - pressure_bar_, 0.0) / spec_.fill_ms;
  const double lost_share = venting() ? 1 / kVentMs : std::min(leak_factor_ / (1000 * spec_.leak_s), 1.0);
  pressure_bar_ += pumped_bar - lost_share * pressure_bar_;
  if (pumped_bar == 0 && pressure_bar_ < kEmptyBar) pressure_bar_ = 0;
}

double Air::opening() const { return std::clamp((kGripBar - pressure_bar_) / kFullSpeedBar, -1.0, 1.0); }

void Air::set_by_hand(bool shut) {
  constexpr double kShareOfAStroke = 0.75;
  valve_ = shut ? 1 : 0;
  pressure_bar_ = shut ? kShareOfAStroke * kPumpBar : 0;
}

}  // namespace ttt::sim
