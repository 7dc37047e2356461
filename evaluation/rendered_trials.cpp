#include "evaluation/rendered_trials.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/parallel.hpp"
#include "rig/virtual_calibration.hpp"

namespace ttt::evaluation {
namespace {

constexpr int kFramesPerRig = 20;

sim::Viewing random_rig(Random& random) {
  // A person tells colours apart at a glance if they are this far apart, as a distance between bytes of blue, green and
  // red.
  constexpr double kLeastApart = 80;
  const auto colour = [&] {
    return sim::Colour{random.uniform(20, 235), random.uniform(20, 235), random.uniform(20, 235)};
  };
  const auto apart = [](const sim::Colour& a, const sim::Colour& b) {
    return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) >= kLeastApart;
  };
  sim::Viewing rig;
  do {
    rig.baseplate = colour();
    rig.robot = colour();
    rig.visitor = colour();
  } while (!apart(rig.baseplate, rig.robot) || !apart(rig.baseplate, rig.visitor) || !apart(rig.robot, rig.visitor));
  rig.pose = {.distance_mm = random.uniform(620, 800),
              .tilt_degrees = random.uniform(0, 40),
              .lean_degrees = random.uniform(-15, 15)};
  return rig;
}

sim::Shot random_shot(const sim::Viewing& rig, Random& random) {
  sim::Shot shot{.viewing = rig, .seed = random.next()};
  sim::Viewing& viewing = shot.viewing;
  viewing.pose.turn_degrees = random.uniform(-45, 45);
  viewing.pose.nudge_mm = {random.uniform(-25, 25), random.uniform(-25, 25)};
  viewing.exposure = random.uniform(0.55, 1.2);
  viewing.warmth = random.uniform(-0.15, 0.15);
  viewing.slope = {random.uniform(-0.2, 0.2), random.uniform(-0.2, 0.2)};
  viewing.noise = random.uniform(1, 7);
  return shot;
}

void try_rig(Seed seed, bool find, std::span<vision::Trial> trials) {
  const sim::PlantSpec spec;
  Random random(seed);
  const sim::Viewing rig = random_rig(random);
  std::optional<vision::Calibration> calibration;
  try {
    calibration = rig::calibrate_virtual_camera(spec, rig);
  } catch (const Error& error) {
    log::warn(error.what());
  }
  sim::Renderer renderer(spec);
  for (vision::Trial& trial : trials) {
    sim::Pieces pieces(spec, random.next());
    for (const game::Cell cell : game::kCells) {
      pieces.put(cell, random.pick(std::array{game::Piece::kEmpty, game::Piece::kVisitor, game::Piece::kRobot}));
    }
    if (random.chance(0.5)) pieces.supply();
    sim::Shot shot = random_shot(rig, random);
    shot.pieces = pieces.lying();
    trial.truth = pieces.board().text();
    trial.read = vision::read_or_refuse(calibration, renderer.render(shot),
                                        find ? std::nullopt : std::optional(rig::true_corners(renderer, shot.viewing)));
  }
}

}  // namespace

std::vector<vision::Trial> try_rendered_frames(int count, Seed seed, bool find) {
  std::vector<vision::Trial> trials(static_cast<std::size_t>(count));
  for (std::size_t at = 0; at < trials.size(); ++at) trials[at].image = fmt::format("frame {}", at + 1);
  for_each_in_parallel((trials.size() + kFramesPerRig - 1) / kFramesPerRig, [&](std::size_t rig) {
    const std::span rest = std::span(trials).subspan(rig * kFramesPerRig);
    try_rig(derive_seed(seed, rig), find, rest.first(std::min<std::size_t>(rest.size(), kFramesPerRig)));
  });
  return trials;
}

}  // namespace ttt::evaluation
