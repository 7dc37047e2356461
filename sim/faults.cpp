#include "sim/faults.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "sim/camera/virtual_camera.hpp"
#include "sim/error_codes.hpp"

namespace ttt::sim {
namespace {

using Needs = Fault::Needs;

constexpr Progress kOver{true, Actor::kNever};

/// Returns an effect that calls `strike` once, at the first moment from `onset_ms` on when `ready` holds.
Effect when(int onset_ms, std::function<bool()> ready, std::function<void()> strike) {
  return [onset_ms, ready = std::move(ready), strike = std::move(strike)](int elapsed_ms) {
    if (elapsed_ms < onset_ms || !ready()) return Progress{false, onset_ms};
    strike();
    return kOver;
  };
}

/// Returns an effect that calls `set` with true at `onset_ms`, and with false at `end_ms`.
Effect between(int onset_ms, int end_ms, std::function<void(bool)> set) {
  return [onset_ms, end_ms, set = std::move(set)](int elapsed_ms) {
    if (elapsed_ms < onset_ms) return Progress{false, onset_ms};
    set(elapsed_ms < end_ms);
    return elapsed_ms < end_ms ? Progress{true, end_ms} : kOver;
  };
}

/// Returns an effect that calls `set` with a share that grows from 0 to 1. `set` returns whether it had any effect.
Effect gradually(int onset_ms, double length_ms, std::function<bool(double)> set) {
  return [onset_ms, length_ms, set = std::move(set)](int elapsed_ms) {
    if (elapsed_ms < onset_ms) return Progress{false, onset_ms};
    const double share = std::min((elapsed_ms - onset_ms) / length_ms, 1.0);
    return Progress{set(share), share < 1 ? 0 : Actor::kNever};
  };
}

Effect at(int onset_ms, std::function<void()> strike) {
  return when(onset_ms, [] { return true; }, std::move(strike));
}

/// Makes the effect of a fault that was there before Run was pressed.
Effect already() {
  return [](int /*elapsed_ms*/) { return kOver; };
}

bool moving(const Carriage& carriage) { return std::abs(carriage.speed_mm_per_s()) > 1; }

Carriage& either_axis(SimulatedRobot& robot, Random& random) {
  return robot.plant().carriage(random.chance(0.5) ? hal::kX : hal::kY);
}

/// Strikes whichever axis is next on the move.
Effect on_the_move(SimulatedRobot& robot, Random& random, int onset_ms, const std::function<void(Carriage&)>& strike) {
  const bool x_first = random.chance(0.5);
  Carriage& one = robot.plant().carriage(x_first ? hal::kX : hal::kY);
  Carriage& other = robot.plant().carriage(x_first ? hal::kY : hal::kX);
  return when(
      onset_ms, [&] { return moving(one) || moving(other); }, [&, strike] { strike(moving(one) ? one : other); });
}

Effect while_carrying(Plant& plant, Onset onset, std::function<void()> strike) {
  const auto ready = [&plant, onset] {
    return plant.pieces().holding() && distance_mm(plant.grip_point(), plant.spec().platform) >= onset.carried_mm;
  };
  return when(0, ready, std::move(strike));
}

Effect missed_peg(SimulatedRobot& robot, Random& random, Onset onset) {
  return on_the_move(robot, random, onset.ms, [](Carriage& carriage) { carriage.miss_next_peg(); });
}

Effect extra_peg(SimulatedRobot& robot, Random& random, Onset onset) {
  return on_the_move(robot, random, onset.ms,
                     [length_ms = 8 + random.below(25)](Carriage& carriage) { carriage.glitch(length_ms); });
}

Effect stuck_switch(SimulatedRobot& robot, Random& random, Onset onset) {
  return at(onset.ms, [&carriage = either_axis(robot, random)] { carriage.set_stuck(true); });
}

Effect unplugged_switch(SimulatedRobot& robot, Random& random, Onset onset) {
  return at(onset.ms, [&carriage = either_axis(robot, random)] { carriage.set_stuck(false); });
}

Effect belt_slip(SimulatedRobot& robot, Random& random, Onset onset) {
  return on_the_move(robot, random, onset.ms,
                     [traction = random.uniform(0.02, 0.25)](Carriage& carriage) { carriage.set_traction(traction); });
}

Effect belt_skid(SimulatedRobot& robot, Random& random, Onset onset) {
  Carriage& carriage = either_axis(robot, random);
  const int end_ms = onset.ms + 100 + random.below(1500);
  return between(onset.ms, end_ms, [&carriage, traction = random.uniform(0, 0.9)](bool skids) {
    carriage.set_traction(skids ? traction : 1);
  });
}

Effect belt_jam(SimulatedRobot& robot, Random& random, Onset onset) {
  return on_the_move(robot, random, onset.ms, [](Carriage& carriage) { carriage.set_traction(0); });
}

Effect push(SimulatedRobot& robot, Random& random, Onset onset) {
  const double by_mm = (random.chance(0.5) ? 1 : -1) * random.uniform(5, 70);
  return at(onset.ms, [&carriage = either_axis(robot, random), by_mm] { carriage.push(by_mm); });
}

Effect start_anywhere(SimulatedRobot& robot, Random& random, Onset /*onset*/) {
  Plant& plant = robot.plant();
  for (const hal::Motor axis : hal::kAxes) {
    Carriage& carriage = plant.carriage(axis);
    const double anywhere_mm = random.uniform(0, plant.spec().axes[axis].length_mm);
    carriage.push((random.chance(0.5) ? random.pick(carriage.peg_centres_mm()) : anywhere_mm) - carriage.position_mm());
  }
  while (plant.carriage(hal::kX).being_pushed() || plant.carriage(hal::kY).being_pushed()) {
    robot.world().sleep(hal::Milliseconds(50));
  }
  return already();
}

Effect held_piece(SimulatedRobot& robot, Random& /*random*/, Onset /*onset*/) {
  robot.plant().pieces().clear_platform();
  robot.plant().hold_piece();
  return already();
}

Effect second_piece(SimulatedRobot& robot, Random& random, Onset onset) {
  Effect effect = held_piece(robot, random, onset);
  robot.plant().pieces().supply();
  return effect;
}

Effect no_piece(SimulatedRobot& robot, Random& /*random*/, Onset /*onset*/) {
  robot.plant().pieces().clear_platform();
  return already();
}

Effect failed_grip(SimulatedRobot& robot, Random& /*random*/, Onset /*onset*/) {
  Plant& plant = robot.plant();
  plant.set_grip_fails(true);
  return when(0, [&plant] { return plant.jaws() == 0; }, [] {});
}

Effect lost_piece(SimulatedRobot& robot, Random& /*random*/, Onset onset) {
  return while_carrying(robot.plant(), onset, [&robot] { robot.plant().lose_piece(); });
}

Effect flat_battery(SimulatedRobot& robot, Random& random, Onset onset) {
  const double volts = random.uniform(4.5, 6.9);
  return gradually(onset.ms, random.uniform(200, 4000), [&plant = robot.plant(), volts](double share) {
    plant.set_battery(std::lerp(kFreshVolts, volts, share));
    return true;
  });
}

Effect lost_steps(SimulatedRobot& robot, Random& random, Onset onset) {
  return on_the_move(robot, random, onset.ms,
                     [steps = 1 + random.below(8)](Carriage& carriage) { carriage.ratchet()->skip(steps); });
}

Effect worn_pawl(SimulatedRobot& robot, Random& random, Onset onset) {
  return on_the_move(robot, random, onset.ms,
                     [share = random.uniform(0.01, 0.3)](Carriage& carriage) { carriage.ratchet()->set_wear(share); });
}

Effect tired_battery(SimulatedRobot& robot, Random& random, Onset onset) {
  return at(onset.ms, [&robot, volts = random.uniform(7.05, 8)] { robot.plant().set_battery(volts); });
}

Effect leaky_hose(SimulatedRobot& robot, Random& random, Onset onset) {
  return at(onset.ms / 2, [&robot, factor = random.uniform(2, 20)] { robot.plant().air()->set_leak(factor); });
}

Effect hose_off(SimulatedRobot& robot, Random& /*random*/, Onset onset) {
  constexpr double kOpenHose = 500;
  return while_carrying(robot.plant(), onset, [&robot] { robot.plant().air()->set_leak(kOpenHose); });
}

Effect gain_fade(SimulatedRobot& robot, Random& random, Onset onset) {
  return gradually(onset.ms, random.uniform(100, 8000), [&gain = robot.plant().lighting().gain](double share) {
    if (gain != 0) gain = 1 - 0.2 * share;
    return gain != 0;
  });
}

Effect shadow(SimulatedRobot& robot, Random& random, Onset onset) {
  Plant& plant = robot.plant();
  const Shadow cast{plant.spec().centre(random.pick(game::kCells)), random.uniform(20, 45), random.uniform(0, 0.5)};
  return at(onset.ms / 2, [&plant, cast] { plant.lighting().shadow = cast; });
}

Effect brief_shadow(SimulatedRobot& robot, Random& random, Onset onset) {
  const int end_ms = onset.ms + 300 + random.below(1200);
  return between(onset.ms, end_ms, [&room = robot.plant().lighting().room, left = random.uniform(0, 0.5)](bool shaded) {
    room = shaded ? left : 1;
  });
}

Effect dull_white(SimulatedRobot& robot, Random& random, Onset /*onset*/) {
  robot.plant().lighting().dullness = random.uniform(0.4, 1);
  return already();
}

Effect unplugged_sensor(SimulatedRobot& robot, Random& /*random*/, Onset onset) {
  return at(onset.ms, [&robot] { robot.plant().lighting().gain = 0; });
}

Effect exposure_change(SimulatedRobot& robot, Random& random, Onset onset) {
  return at(onset.ms / 4, [&viewing = robot.camera()->viewing(), exposure = random.uniform(0.6, 1.3),
                           warmth = random.uniform(-0.15, 0.15)] {
    viewing.exposure = exposure;
    viewing.warmth = warmth;
  });
}

Effect nudge(SimulatedRobot& robot, Random& random, Onset /*onset*/) {
  Pose& pose = robot.camera()->viewing().pose;
  pose.nudge_mm = {random.uniform(-15, 15), random.uniform(-15, 15)};
  pose.turn_degrees = random.uniform(-10, 10);
  return already();
}

Effect hand(SimulatedRobot& robot, Random& random, Onset onset) {
  const int end_ms = onset.ms + 500 + random.below(5000);
  const Point palm = robot.plant().spec().centre(random.pick(game::kCells));
  return between(onset.ms, end_ms, [&viewing = robot.camera()->viewing(), palm](bool covers) {
    viewing.hand = covers ? std::optional(palm) : std::nullopt;
  });
}

Effect unplugged_camera(SimulatedRobot& robot, Random& /*random*/, Onset onset) {
  return at(onset.ms, [&robot] { robot.camera()->set_unplugged(true); });
}

Effect frozen_camera(SimulatedRobot& robot, Random& /*random*/, Onset onset) {
  return at(onset.ms, [&robot] { robot.camera()->set_frozen(true); });
}

Effect lost_byte(SimulatedRobot& robot, Random& /*random*/, Onset onset) {
  return at(onset.ms, [&robot] { robot.wire()->lose_next_byte(); });
}

Effect noisy_link(SimulatedRobot& robot, Random& /*random*/, Onset /*onset*/) {
  robot.wire()->set_noise(0.01);
  return already();
}

Effect link_drop(SimulatedRobot& robot, Random& /*random*/, Onset onset) {
  return while_carrying(robot.plant(), onset, [&robot] { robot.set_link_cut(true); });
}

Effect port_reopened(SimulatedRobot& robot, Random& /*random*/, Onset /*onset*/) {
  robot.restart_host();
  return already();
}

Effect restart(SimulatedRobot& robot, Random& /*random*/, Onset onset) {
  return at(onset.ms, [&robot] { robot.restart_device(); });
}

/// To the robot, a dead host is a link that stays silent.
Effect host_death(SimulatedRobot& robot, Random& /*random*/, Onset onset) {
  return at(onset.ms, [&robot] { robot.set_link_cut(true); });
}

constexpr std::array kFaults = std::to_array<Fault>({
    {"missed-peg", "A switch misses one peg.", Needs::kNothing, true, missed_peg},
    {"extra-peg", "A switch bounces into an extra peg.", Needs::kNothing, true, extra_peg},
    {"stuck-switch", "A switch sticks pressed.", Needs::kNothing, false, stuck_switch},
    {"unplugged-switch", "A switch is unplugged.", Needs::kNothing, false, unplugged_switch},
    {"belt-slip", "A belt slips from some moment on.", Needs::kNothing, false, belt_slip},
    {"belt-skid", "A belt slips for a moment, then grips again.", Needs::kNothing, false, belt_skid},
    {"belt-jam", "A carriage jams.", Needs::kNothing, false, belt_jam},
    {"push", "A hand pushes a carriage by 5 to 70 mm.", Needs::kNothing, false, push},
    {"start-anywhere", "The head starts anywhere, half the time on a peg.", Needs::kNothing, false, start_anywhere},
    {"held-piece", "The turn starts with the piece in the pliers.", Needs::kNothing, false, held_piece},
    {"second-piece", "The turn starts with a piece in the pliers and another on the platform.", Needs::kNothing, false,
     second_piece},
    {"no-piece", "The platform is empty.", Needs::kNothing, false, no_piece},
    {"failed-grip", "The pliers close without the piece.", Needs::kNothing, false, failed_grip},
    {"lost-piece", "The piece falls out on the way.", Needs::kNothing, false, lost_piece},
    {"flat-battery", "The battery runs down to under 7 V.", Needs::kNothing, false, flat_battery},
    {"gain-fade", "The light sensor's gain fades by a fifth.", Needs::kLightSensor, false, gain_fade},
    {"shadow", "A shadow falls on one cell and stays.", Needs::kNothing, false, shadow},
    {"brief-shadow", "A shadow covers the table for 0.3 to 1.5 s.", Needs::kNothing, true, brief_shadow},
    {"dull-white", "The robot's pieces read close to the baseplate.", Needs::kLightSensor, false, dull_white},
    {"unplugged-sensor", "The light sensor is unplugged.", Needs::kLightSensor, false, unplugged_sensor},
    {"exposure-change", "The camera's exposure and white balance change.", Needs::kCamera, false, exposure_change},
    {"nudge", "The robot is pushed and turned under the camera.", Needs::kCamera, false, nudge},
    {"hand", "A hand covers a cell for up to 5.5 s.", Needs::kCamera, false, hand},
    {"unplugged-camera", "The camera is unplugged.", Needs::kCamera, false, unplugged_camera},
    {"frozen-camera", "The camera repeats one frame.", Needs::kCamera, false, frozen_camera},
    {"lost-byte", "One byte is lost on the link.", Needs::kWire, true, lost_byte},
    {"noisy-link", "1% of the link's bytes are lost or damaged.", Needs::kChecksum, false, noisy_link},
    {"link-drop", "The link drops while the piece is carried.", Needs::kNothing, false, link_drop},
    {"port-reopened", "The port is opened anew, which resets an Uno.", Needs::kWire, false, port_reopened},
    {"restart", "The device restarts.", Needs::kNothing, false, restart},
    {"host-death", "The host dies at any moment.", Needs::kNothing, false, host_death},
    {"lost-steps", "A ratchet loses 1 to 8 steps.", Needs::kRatchets, false, lost_steps},
    {"worn-pawl", "A ratchet loses 1% to 30% of its steps from some moment on.", Needs::kRatchets, false, worn_pawl},
    {"tired-battery", "The battery sags to between 7 and 8 V.", Needs::kRatchets, false, tired_battery},
    {"leaky-hose", "The pliers' air leaks 2 to 20 times as fast.", Needs::kAir, false, leaky_hose},
    {"hose-off", "The pliers' hose comes off while the piece is carried.", Needs::kAir, false, hose_off},
});

}  // namespace

bool Fault::applies(SimulatedRobot& robot) const {
  switch (needs) {
    case Needs::kLightSensor:
      return robot.has_light_sensor();
    case Needs::kCamera:
      return robot.camera() != nullptr;
    case Needs::kWire:
      return robot.wire() != nullptr;
    case Needs::kChecksum:
      return robot.device_kind() != nullptr && !robot.device_kind()->link_corrects_errors;
    case Needs::kRatchets:
      return robot.plant().carriage(hal::kX).ratchet() != nullptr &&
             robot.plant().carriage(hal::kY).ratchet() != nullptr;
    case Needs::kAir:
      return robot.plant().air() != nullptr;
    default:
      return true;
  }
}

std::span<const Fault> faults() { return kFaults; }

const Fault& find_fault(std::string_view name) {
  std::string wanted = lower(name);
  std::ranges::replace(wanted, '_', '-');
  std::vector<std::string> names;
  for (const Fault& fault : kFaults) {
    if (fault.name == wanted) return fault;
    names.emplace_back(fault.name);
  }
  throw bad_input(codes::kUnknownFault,
                  fmt::format("There is no fault {}. Did you mean {}?", quote(name), nearest(wanted, names)),
                  fmt::format("The faults are {}.", list_in_words(names)));
}

}  // namespace ttt::sim
