#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "sim/pieces.hpp"
#include "sim/spec.hpp"

namespace ttt::sim {

/// A round patch where only a share of the room's light arrives.
struct Shadow {
  Point centre;
  double radius_mm = 40;
  double light_left = 0.2;

  bool operator==(const Shadow&) const = default;
};

/// The state of the light that faults and people can change.
struct Lighting {
  /// The room's light, as a multiple of LightSpec::room.
  double room = 1;
  std::optional<Shadow> shadow;
  /// The sensor's gain. 0 is an unplugged sensor, which reads 1023.
  double gain = 1;
  bool lamp_broken = false;
  /// How far the robot's pieces have faded towards the baseplate's grey, from 0 to 1.
  double dullness = 0;

  bool operator==(const Lighting&) const = default;
};

/// The light sensor. It takes a sample once a period, and gives it out after its lag.
class LightSensor {
 public:
  LightSensor(const LightSpec& spec, Seed seed);

  /// What the sensor faces at one instant. `lamp` is the lamp's brightness, from 0 to about 1.
  struct Scene {
    const Lighting& lighting;
    Point spot;
    double lamp;
  };

  /// What lies under the spot, flicker and noise are the costly part of a reading, so they are left until somebody asks
  /// for it.
  struct Sample {
    std::int64_t time_ms = 0;
    double gain = 0;
    double room = 0;
    double lamp = 0;
    Point spot;
    double dullness = 0;
    Random noise{0};
  };

  /// Makes the sensor read as if it had always faced this scene.
  void switch_on(const Scene& scene);
  /// Lets one millisecond pass. `scene` returns the Scene, and is called only when a sample is due.
  void tick(const auto& scene) {
    ++now_ms_;
    if (--until_taken_ms_ == 0) sample(scene());
    if (--until_shown_ms_ == 0) show_next();
  }
  /// Returns the raw reading, from 0 to 1023 and lower when brighter.
  [[nodiscard]] int raw(const PlantSpec& spec, const Pieces& pieces) const {
    if (!raw_) raw_ = develop(samples_[shown_], spec, pieces);
    return *raw_;
  }
  [[nodiscard]] const Sample& shown() const { return samples_[shown_]; }
  /// Returns the raw reading of a sample.
  [[nodiscard]] int develop(Sample sample, const PlantSpec& spec, const Pieces& pieces) const;

 private:
  void sample(const Scene& scene);
  void show_next();
  [[nodiscard]] Sample take(const Scene& scene);

  LightSpec spec_;
  Random random_;
  std::int64_t now_ms_ = 0;
  int until_taken_ms_;
  int until_shown_ms_;
  std::vector<Sample> samples_;  // This is a ring, from the sample that is shown to the newest.
  std::size_t newest_ = 0;
  std::size_t shown_ = 0;
  mutable std::optional<int> raw_;
};

}  // namespace ttt::sim
