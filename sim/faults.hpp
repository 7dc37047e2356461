#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "sim/simulated_robot.hpp"

namespace ttt::sim {

/// Says how far an armed fault has got.
struct Progress {
  bool struck;
  /// It has nothing to do before this time.
  int next_ms = 0;
};

/// This carries out an armed fault. It is called with the time since the fault was armed, first with 0, and then in
/// each millisecond from Progress::next_ms on.
using Effect = std::function<Progress(int elapsed_ms)>;

/// Says when a fault strikes: after a time or, if it needs a piece in the pliers, after the piece has been carried a
/// distance.
struct Onset {
  int ms;
  double carried_mm;
};

/// One thing that can go wrong with the simulated robot.
struct Fault {
  enum class Needs { kNothing, kLightSensor, kCamera, kWire, kChecksum, kRatchets, kAir };

  std::string_view name;
  std::string_view summary;
  Needs needs = Needs::kNothing;
  /// A passing fault comes and goes within a turn, so the robot should still finish.
  bool passing = false;
  Effect (*plan)(SimulatedRobot& robot, Random& random, Onset onset) = nullptr;

  [[nodiscard]] bool applies(SimulatedRobot& robot) const;
};

[[nodiscard]] std::span<const Fault> faults();

/// Returns the fault with that name, or throws `unknown_fault`.
[[nodiscard]] const Fault& find_fault(std::string_view name);

/// Causes faults in a simulated robot. Make one for each robot, and keep it as long as the robot runs.
class FaultInjector : private Actor {
 public:
  FaultInjector(SimulatedRobot& robot, Seed seed);
  FaultInjector(const FaultInjector&) = delete;
  FaultInjector& operator=(const FaultInjector&) = delete;

  /// Arms a fault just before a turn. It strikes at a random onset up to `latest`, if the turn gets that far.
  void arm(const Fault& fault, Onset latest);
  /// Returns the armed faults that have had an effect.
  [[nodiscard]] std::vector<const Fault*> struck() const;
  /// Disarms every fault and mends the robot. Pieces stay where they fell.
  void clear();

 private:
  struct Armed {
    const Fault* fault;
    Effect effect;
    int elapsed_ms = -1;
    int next_ms = 0;
    bool struck = false;
  };

  [[nodiscard]] int ms_to_next_act() override;
  void act(int passed_ms) override;

  SimulatedRobot& robot_;
  Random random_;
  std::vector<Armed> armed_;
};

}  // namespace ttt::sim
