#include <algorithm>

#include "sim/faults.hpp"

namespace ttt::sim {

FaultInjector::FaultInjector(SimulatedRobot& robot, Seed seed) : robot_(robot), random_(derive_seed(seed, 20)) {
  robot.world().join(*this);
}

int FaultInjector::ms_to_next_act() {
  int soonest_ms = kNever;
  for (const Armed& armed : armed_) soonest_ms = std::min(soonest_ms, armed.next_ms - armed.elapsed_ms);
  return std::max(soonest_ms, 1);
}

void FaultInjector::act(int passed_ms) {
  for (Armed& armed : armed_) {
    armed.elapsed_ms += passed_ms;
    if (armed.elapsed_ms < armed.next_ms) continue;
    const Progress progress = armed.effect(armed.elapsed_ms);
    armed.struck = armed.struck || progress.struck;
    armed.next_ms = progress.next_ms;
  }
}

void FaultInjector::arm(const Fault& fault, Onset latest) {
  const Onset onset{random_.below(latest.ms + 1), random_.uniform(0, latest.carried_mm)};
  Effect effect = fault.plan(robot_, random_, onset);
  armed_.push_back({&fault, std::move(effect)});
}

std::vector<const Fault*> FaultInjector::struck() const {
  std::vector<const Fault*> found;
  for (const Armed& armed : armed_) {
    if (armed.struck) found.push_back(armed.fault);
  }
  return found;
}

void FaultInjector::clear() {
  armed_.clear();
  robot_.mend();
}

}  // namespace ttt::sim
