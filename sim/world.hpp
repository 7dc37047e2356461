#pragma once

#include <functional>
#include <vector>

#include "hal/clock.hpp"
#include "sim/plant.hpp"

namespace ttt::sim {

/// The virtual clock. Sleeping on it is what makes simulated time pass: each millisecond moves the plant, and then
/// calls the functions given to every_tick(), in the order in which they were given.
class World : public hal::Clock {
 public:
  World(const PlantSpec& spec, Seed seed) : plant_(spec, seed) {}
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  [[nodiscard]] hal::Milliseconds now() override { return now_; }
  void sleep(hal::Milliseconds time) override;

  [[nodiscard]] Plant& plant() { return plant_; }

  /// Calls `tick` every millisecond from now on. Whatever it refers to must live as long as anything sleeps.
  void every_tick(std::function<void()> tick) { tickers_.push_back(std::move(tick)); }

  /// From now on, sleeping takes as long on `real` as it does here.
  void keep_pace_with(hal::Clock& real);

 private:
  void wait_for_real_time();

  Plant plant_;
  hal::Milliseconds now_{0};
  std::vector<std::function<void()>> tickers_;
  hal::Clock* real_ = nullptr;
  hal::Milliseconds real_lead_{0};
};

}  // namespace ttt::sim
