#include "sim/world.hpp"

#include <algorithm>
#include <utility>

namespace ttt::sim {
namespace {

class Ticker final : public Actor {
 public:
  explicit Ticker(std::function<void()> tick) : tick_(std::move(tick)) {}
  void act(int /*passed_ms*/) override { tick_(); }

 private:
  std::function<void()> tick_;
};

}  // namespace

using hal::Milliseconds;

void World::sleep(Milliseconds time) {
  for (const Milliseconds end = now_ + time; now_ < end;) sleep_until_next_act(end - now_);
}

void World::sleep_until_next_act(Milliseconds most) {
  int span_ms = real_ != nullptr ? 1 : static_cast<int>(std::min<Milliseconds::rep>(most.count(), Actor::kNever));
  for (auto actor = actors_.begin(); span_ms > 1 && actor != actors_.end(); ++actor)
    span_ms = std::min(span_ms, (*actor)->ms_to_next_act());
  const int passed_ms = plant_.run(span_ms);
  now_ += Milliseconds(passed_ms);
  for (Actor* const actor : actors_) actor->act(passed_ms);
  if (real_ != nullptr) wait_for_real_time();
}

void World::every_tick(std::function<void()> tick) {
  join(*tickers_.emplace_back(std::make_unique<Ticker>(std::move(tick))));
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
