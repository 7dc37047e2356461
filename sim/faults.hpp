#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "sim/simulated_robot.hpp"

namespace ttt::sim {

/// This carries out an armed fault. It is called each millisecond with the time since the fault was armed, and
/// returns whether the fault has struck yet.
using Effect = std::function<bool(int elapsed_ms)>;

/// When a fault strikes: by the clock, or for one that needs a piece in the pliers, by the way from the platform.
struct Onset {
  int ms;
  double carried_mm;
};

/// One thing that can go wrong with the simulated robot.
struct Fault {
  enum class Needs { kNothing, kLightSensor, kCamera, kWire, kChecksum };

  std::string_view name;
  std::string_view summary;
  Needs needs = Needs::kNothing;
  /// It comes and goes within a turn, so the robot should still finish.
  bool passing = false;
  Effect (*plan)(SimulatedRobot& robot, Random& random, Onset onset) = nullptr;

  [[nodiscard]] bool applies(SimulatedRobot& robot) const;
};

[[nodiscard]] std::span<const Fault> faults();

/// Throws `unknown_fault`.
[[nodiscard]] const Fault& find_fault(std::string_view name);

/// Brings faults upon a table. Make one for a table, and keep it as long as the table runs.
class Saboteur {
 public:
  Saboteur(SimulatedRobot& robot, Seed seed);
  Saboteur(const Saboteur&) = delete;
  Saboteur& operator=(const Saboteur&) = delete;

  /// Call it just before a turn. The fault strikes at a random onset up to `latest`, if the turn gets that far.
  void arm(const Fault& fault, Onset latest);
  /// The armed faults that have had an effect.
  [[nodiscard]] std::vector<const Fault*> struck() const;
  /// Disarms every fault and mends the robot. Pieces stay where they fell.
  void clear();

 private:
  struct Armed {
    const Fault* fault;
    Effect effect;
    int elapsed_ms = 0;
    bool struck = false;
  };

  SimulatedRobot& robot_;
  Random random_;
  std::vector<Armed> armed_;
};

}  // namespace ttt::sim
