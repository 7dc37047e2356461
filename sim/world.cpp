#include "sim/world.hpp"

namespace ttt::sim {

using hal::Milliseconds;

void World::sleep(Milliseconds time) {
  for (const Milliseconds end = now_ + time; now_ < end;) {
    ++now_;
    plant_.tick();
    for (const std::function<void()>& tick : tickers_) tick();
    if (real_ != nullptr) wait_for_real_time();
  }
}

void World::keep_pace_with(hal::Clock& real) {
  real_ = &real;
  real_lead_ = real.now() - now_;
}

void World::wait_for_real_time() {
  // If nobody slept for longer than this, the simulation does not rush to make up the time.
  constexpr Milliseconds kMostToCatchUp{100};
  const Milliseconds early = now_ + real_lead_ - real_->now();
  if (early > Milliseconds(0)) real_->sleep(early);
  if (early < -kMostToCatchUp) real_lead_ -= early;
}

}  // namespace ttt::sim
