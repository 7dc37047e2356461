#include "sim/carriage.hpp"

#include <Eigen/Core>

#include <algorithm>
#include <utility>

namespace ttt::sim {
namespace {

constexpr double kTickS = 0.001;
/// Below this speed, friction stops an undriven carriage.
constexpr double kCreepMmPerS = 6;
constexpr double kHandMmPerTick = 0.2;
/// A carriage that is brought to the very end of its rail does not fall by a rounding error.
constexpr double kBrinkMm = 1e-6;
/// A belt that takes up its slack at an end stop may press on the stop by this rounding error.
constexpr double kRoundingMm = 1e-9;
constexpr double kFarMm = 1e9;

}  // namespace

Carriage::Carriage(const AxisSpec& spec, double position_mm, Seed seed)
    : spec_(spec),
      random_(seed),
      driven_(transition(spec.driven_ms)),
      braked_(transition(spec.braked_ms)),
      floating_(transition(spec.floating_ms)),
      motor_(motor_under({})),
      pegs_mm_(spec.pegs_mm) {
  for (double& centre : pegs_mm_) centre += random_.uniform(-1, 1) * spec.peg_error_mm;
  if (spec.step_mm > 0) ratchet_.emplace(spec, derive_seed(seed, 1));
  place(position_mm);
}

Carriage::Motor Carriage::motor_under(const Drive& drive) const {
  const bool powered = drive.power != 0;
  const double free_mm_per_s = spec_.top_speed_mm_per_s / (1 - drive.friction);
  const double time_constant_ms = powered ? spec_.driven_ms : drive.floating ? spec_.floating_ms : spec_.braked_ms;
  return {.drive = drive,
          .powered = powered,
          .transition = powered          ? driven_
                        : drive.floating ? floating_
                                         : braked_,
          .target_mm_per_s = (spec_.reversed ? -drive.power : drive.power) * free_mm_per_s,
          .drag_mm_per_s = drive.friction * free_mm_per_s / spec_.driven_ms * time_constant_ms,
          .load_per_mm_per_s = 1 / free_mm_per_s};
}

void Carriage::place(double position_mm) {
  position_mm_ = std::clamp(position_mm, 0.0, spec_.length_mm);
  fallen_ = false;
  belt_mm_per_s_ = moved_mm_ = push_mm_ = 0;
  bounce_left_ms_ = 0;
  on_peg_ = lever_down_ = contact_ = over_peg();
}

// This solves exactly, over one tick, the equation speed' = (target - speed) / time constant.
Carriage::Transition Carriage::transition(double time_constant_ms) {
  const double kept = std::exp(-1 / time_constant_ms);
  const double coasted_s = time_constant_ms * kTickS * (1 - kept);
  Transition result{};
  Eigen::Map<Eigen::Matrix2d>(result.data()) << coasted_s, kTickS - coasted_s, kept, 1 - kept;
  return result;
}

void Carriage::tick(double supply) {
  moved_mm_ = 0;
  load_ = 0;
  if (ratchet_) {
    if (motor_.powered || !ratchet_->at_rest() || push_mm_ != 0) step(supply);
  } else if (motor_.powered || belt_mm_per_s_ != 0 || push_mm_ != 0) {
    move(supply);
  }
  work_switch();
}

void Carriage::move(double supply) {
  const double target = motor_.target_mm_per_s * supply;
  const Eigen::Map<const Eigen::Matrix2d> mode(motor_.transition.data());
  Eigen::Vector2d belt = mode.col(0) * belt_mm_per_s_;
  if (motor_.drag_mm_per_s == 0) {
    belt += mode.col(1) * target;
  } else {
    // Friction is a steady force against the motion. It can stop the belt, but never turn it round.
    const double heading = belt_mm_per_s_ != 0 ? belt_mm_per_s_ : target;
    belt += mode.col(1) * (target - std::copysign(motor_.drag_mm_per_s, heading));
    if (belt[1] * heading <= 0) belt.setZero();
  }
  double belt_mm = belt[0];
  belt_mm_per_s_ = !motor_.powered && std::abs(belt[1]) < kCreepMmPerS ? 0 : belt[1];

  const auto [blocked_mm, running_free] = haul_freely(belt_mm) ? Haul{0, false} : haul(belt_mm);
  if (std::abs(blocked_mm) > kRoundingMm && std::abs(motor_.drive.power) * supply < spec_.belt_grip * traction_) {
    belt_mm -= blocked_mm / traction_;
    belt_mm_per_s_ = 0;
  }
  wound_mm_ += belt_mm;
  if (!motor_.powered) return;

  constexpr double kSlipLoad = 0.5;
  load_ = std::abs(target - belt_mm_per_s_) * motor_.load_per_mm_per_s;
  const bool slipping = !running_free && std::abs(moved_mm_) < 0.9 * std::abs(belt_mm);
  if (slipping) [[unlikely]]
    load_ = std::max(load_, kSlipLoad);
}

[[gnu::noinline]] void Carriage::step(double supply) {
  // The motor works against the pawl's rubber band, and stalls at the end of the throw.
  constexpr double kThrowLoad = 0.7;
  const double belt_mm = ratchet_->tick((spec_.reversed ? -1 : 1) * motor_.drive.power * supply);
  if (!haul_freely(belt_mm)) haul(belt_mm);
  wound_mm_ += belt_mm;
  load_ = kThrowLoad * std::abs(motor_.drive.power);
}

bool Carriage::haul_freely(double belt_mm) {
  const double wound = traction_ * belt_mm;
  const double to_mm = position_mm_ + wound;
  const bool taut = slack_mm_ == (wound > 0 ? spec_.backlash_mm : 0);
  if (!taut || push_mm_ != 0 || fallen_ || to_mm < 0 || to_mm > spec_.length_mm) return false;
  moved_mm_ = to_mm - std::exchange(position_mm_, to_mm);
  return true;
}

[[gnu::noinline]] Carriage::Haul Carriage::haul(double belt_mm) {
  const double wound = traction_ * belt_mm;
  const double by_hand = std::clamp(push_mm_, -kHandMmPerTick, kHandMmPerTick);
  push_mm_ -= by_hand;
  const double pulled = spec_.backlash_mm == 0 ? wound : take_up_slack(wound, by_hand);
  const bool running_free = fallen_ || pulled != wound;
  const double before = position_mm_;
  const double wanted = fallen_ ? before : before + pulled + by_hand;
  position_mm_ = std::clamp(wanted, 0.0, spec_.length_mm);
  if (!spec_.end_stops && std::abs(wanted - position_mm_) > kBrinkMm) fallen_ = true;
  moved_mm_ = position_mm_ - before;
  return {spec_.end_stops && by_hand == 0 ? wanted - position_mm_ : 0, running_free};
}

double Carriage::take_up_slack(double wound_mm, double by_hand_mm) {
  const double slack_mm = std::clamp(slack_mm_ + wound_mm, 0.0, spec_.backlash_mm);
  const double lost_mm = slack_mm - slack_mm_;
  slack_mm_ = std::clamp(slack_mm - by_hand_mm, 0.0, spec_.backlash_mm);
  return wound_mm - lost_mm;
}

bool Carriage::over_peg() {
  // The switch is beyond every peg before `next_peg_`, and has not left that one behind.
  const double reach_mm = spec_.peg_width_mm / 2;
  while (next_peg_ + 1 < pegs_mm_.size() && position_mm_ - pegs_mm_[next_peg_] > reach_mm) ++next_peg_;
  while (next_peg_ > 0 && position_mm_ - pegs_mm_[next_peg_ - 1] <= reach_mm) --next_peg_;
  const double peg_mm = pegs_mm_[next_peg_];
  const bool over = std::abs(position_mm_ - peg_mm) <= reach_mm;
  const double last_end_mm = next_peg_ > 0 ? pegs_mm_[next_peg_ - 1] + reach_mm : -kFarMm;
  const bool beyond = !over && position_mm_ > peg_mm;
  clear_from_mm_ = (over ? peg_mm - reach_mm : beyond ? peg_mm + reach_mm : last_end_mm) + kBrinkMm;
  clear_to_mm_ = (over ? peg_mm + reach_mm : beyond ? kFarMm : peg_mm - reach_mm) - kBrinkMm;
  return !fallen_ && over;
}

[[gnu::noinline]] void Carriage::work_lever() {
  if (over_peg() == on_peg_) return;
  on_peg_ = !on_peg_;
  const bool down = on_peg_ && !misses_next_;
  if (on_peg_) misses_next_ = false;
  if (down != lever_down_) bounce_left_ms_ = random_.below(static_cast<int>(spec_.bounce_ms) + 1);
  lever_down_ = down;
}

void Carriage::work_switch() {
  if (fallen_ || position_mm_ <= clear_from_mm_ || position_mm_ >= clear_to_mm_) work_lever();
  contact_ = lever_down_;
  if (bounce_left_ms_ == 0 && glitch_ms_ == 0) return;
  if (bounce_left_ms_ > 0) contact_ = random_.chance(0.5);
  if (glitch_ms_ > 0) contact_ = !lever_down_;
  bounce_left_ms_ = std::max(bounce_left_ms_ - 1, 0);
  glitch_ms_ = std::max(glitch_ms_ - 1, 0);
}

void Carriage::mend() {
  traction_ = 1;
  if (ratchet_) ratchet_->mend();
  stuck_.reset();
  misses_next_ = false;
  glitch_ms_ = 0;
  push_mm_ = 0;
}

}  // namespace ttt::sim
