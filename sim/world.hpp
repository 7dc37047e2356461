#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "hal/clock.hpp"
#include "sim/plant.hpp"

namespace ttt::sim {

/// Something that lives in simulated time, such as a device or a camera.
class Actor {
 public:
  static constexpr int kNever = 1'000'000'000;

  virtual ~Actor() = default;

  /// Returns in how many milliseconds it must next be called, if no switch changes before that. It is at least 1.
  [[nodiscard]] virtual int ms_to_next_act() { return 1; }
  /// Up to that many milliseconds have passed. A switch may have changed in the last of them, and in no other.
  virtual void act(int passed_ms) = 0;
};

/// The virtual clock. Sleeping on it is what makes simulated time pass. The plant moves in every millisecond, and the
/// actors are called after it, in the order in which they joined. They are left alone while none has anything to do,
/// which changes nothing but the cost.
class World : public hal::Clock {
 public:
  World(const PlantSpec& spec, Seed seed) : plant_(spec, seed) {}
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  [[nodiscard]] hal::Milliseconds now() override { return now_; }
  void sleep(hal::Milliseconds time) override;
  /// Sleeps until the actors are next called, but no longer than `most`.
  void sleep_until_next_act(hal::Milliseconds most);

  [[nodiscard]] Plant& plant() { return plant_; }

  /// The actor must live as long as anything sleeps.
  void join(Actor& actor) { actors_.push_back(&actor); }
  /// Calls `tick` every millisecond from now on. Whatever it refers to must live as long as anything sleeps.
  void every_tick(std::function<void()> tick);

  /// From now on, sleeping takes as long on `real` as it does here.
  void keep_pace_with(hal::Clock& real);

 private:
  void wait_for_real_time();

  Plant plant_;
  hal::Milliseconds now_{0};
  std::vector<Actor*> actors_;
  std::vector<std::unique_ptr<Actor>> tickers_;
  hal::Clock* real_ = nullptr;
  hal::Milliseconds real_lead_{0};
};

}  // namespace ttt::sim
