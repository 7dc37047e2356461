#include "controller/reference_keeper.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/log.hpp"
#include "controller/error_codes.hpp"
#include "controller/guided_carry.hpp"
#include "controller/light_values.hpp"
#include "controller/slow_lamp.hpp"
#include "motion/error_codes.hpp"
#include "vision/light/landmarks.hpp"

namespace ttt::controller {
namespace {

using game::Piece;
using motion::Pace;
using motion::Place;
using motion::Sighting;
using vision::References;

/// A second look at the landmarks allows for this many times as much noise as the first.
constexpr double kNoiseOfSecondLook = 1.5;
/// A reference is read again if the dark readings around it differ by more than this share of its gap.
constexpr double kMostReferenceUnrest = 0.7;
/// Drift grows with the value read, so the bare patch vouches only for values up to this many times its own.
constexpr double kMostAbovePatch = 1.4;

bool shows_corner(const std::vector<Sighting>& sightings, const References& references) {
  return shows_guide_tile(light_at(sightings, motion::kTileLandmark), references) &&
         shows_guide_gap(light_at(sightings, motion::kGapLandmark), references);
}

}  // namespace

hal::LightReading light_at(const std::vector<Sighting>& sightings, Place place) {
  return std::ranges::find(sightings, place, &Sighting::place)->light;
}

References landmarks_in(const std::vector<Sighting>& sightings) {
  return {1.0 * light_at(sightings, motion::kRobotLandmark).signal,
          1.0 * light_at(sightings, motion::kVisitorLandmark).signal,
          1.0 * light_at(sightings, motion::kBarePatch).signal};
}

bool ReferenceKeeper::needs_care() const {
  return build_.reads_twice || !build_.reads_in_passing || !build_.feels_its_place || settled_.has_piece_in_middle() ||
         settled_.brightest() > kMostAbovePatch * settled_.empty;
}

std::vector<Sighting> ReferenceKeeper::look(const motion::Tour& tour) {
  std::vector<Sighting> sightings = carrier_.look(tour);
  const Pace pace = (tour.in_any_order.empty() ? tour.in_order : tour.in_any_order).front().pace;
  if (pace == Pace::kAtRest && !build_.has_own_light) {
    for (const Sighting& sighting : sightings) looks_at_rest_.push_back(sighting.light);
  }
  return sightings;
}

hal::LightReading ReferenceKeeper::look_at(Place place) {
  return look({.in_order = {{place, Pace::kAtRest}}}).back().light;
}

void ReferenceKeeper::require_quick_lamp() const {
  if (lamp_seems_slow(looks_at_rest_)) throw slow_lamp_refusal();
}

void ReferenceKeeper::calibrate() {
  in_passing_.reset();
  if (needs_care()) return calibrate_at_rest();
  // The colours are not known before the first reading, which may show that it should have been taken at rest.
  if (read_references(Pace::kInPassing) && !needs_care()) return;
  const References in_passing = references_;
  calibrate_at_rest();
  if (vision::stand_out_alike(settled_, in_passing, rules_)) in_passing_ = in_passing;
}

void ReferenceKeeper::calibrate_at_rest() {
  // There are two tries, since a passing shadow spoils one reading as it comes and another as it goes.
  for (int tries = 0; tries < 2; ++tries) {
    if (tries > 0) suspect_lost_steps();
    if (read_references(Pace::kAtRest)) return;
  }
  require_light(references_);
  if (!build_.feels_its_place && !vision::has_contrast(references_, rules_))
    give_up_place("Two of the three references look alike");
  vision::require_contrast(references_, rules_);
  require_quick_lamp();
  throw refusal(codes::kLightUnsteady, "The room's light kept changing while the references were read.",
                "Keep shadows and flashing lights off the table, then press Run again.");
}

void ReferenceKeeper::recalibrate_in_place(const References& first) {
  calibrate_at_rest();
  // Fresh references prove nothing if they too were read in the wrong places.
  if (build_.feels_its_place || vision::stand_out_alike(first, settled_, rules_)) return;
  calibrate_at_rest();
  if (!vision::stand_out_alike(first, settled_, rules_))
    give_up_place("The reference pieces no longer read as they did");
}

void ReferenceKeeper::average_with(const References& landmarks) {
  const References mean{(settled_.robot + landmarks.robot) / 2, (settled_.visitor + landmarks.visitor) / 2,
                        (settled_.empty + landmarks.empty) / 2};
  if (vision::has_contrast(mean, rules_)) settled_ = references_ = mean;
}

void ReferenceKeeper::require_light(const References& seen) const {
  if (std::max({std::abs(seen.robot), std::abs(seen.visitor), std::abs(seen.empty)}) >= rules_.least_contrast) return;
  if (build_.has_own_light) {
    throw fault(codes::kSensorBlind, "The light sensor sees no light.",
                "Plug in the sensor, and see that its light is on.");
  }
  throw fault(codes::kSensorBlind, "The light sensor reads the same with the lamp on as with it off.",
              "Plug in the sensor and the lamp, and see that the lamp lights while the pliers open.");
}

void ReferenceKeeper::give_up_place(std::string_view evidence) {
  carrier_.forget_place();
  const std::string cause = fmt::format("{}, so the head may not be where the robot thinks.", evidence);
  if (build_.homes_itself) {
    throw fault(codes::kPlaceUnseen, cause,
                fmt::format("Check {}, see that the reference pieces{} are clean and in their places and that the bare "
                            "patch is bare, then press Run again.",
                            carrier_.parts_that_keep_place(), build_.feels_a_slip ? "" : " and the guide tiles"));
  }
  throw fault(codes::kNotAtNeutral, cause,
              "Push the head back to its neutral place, see that the reference pieces are clean and in their places "
              "and that the bare patch is bare, then press Run again.");
}

void ReferenceKeeper::suspect_lost_steps() {
  if (!build_.feels_its_home) carrier_.forget_place();
}

bool ReferenceKeeper::read_references(Pace pace) {
  constexpr game::Cell kFirstOfScan{8};
  const std::vector<Sighting> sightings = look({.in_any_order = {{motion::kRobotReference, pace},
                                                                 {motion::kVisitorReference, pace},
                                                                 {motion::kEmptyReference, pace}},
                                                .next_look = Place::of(kFirstOfScan)});
  times_lost_at_calibration_ = carrier_.times_lost();

  const std::array seen{light_at(sightings, motion::kRobotReference), light_at(sightings, motion::kVisitorReference),
                        light_at(sightings, motion::kEmptyReference)};
  settled_ = references_ = {1.0 * seen[0].signal, 1.0 * seen[1].signal, 1.0 * seen[2].signal};
  if (pace == Pace::kInPassing) {
    settled_.robot = without_approach(seen[0], references_.empty);
    settled_.visitor = without_approach(seen[1], references_.empty);
  }
  log::debug(
      fmt::format("References: robot {}, visitor {}, empty {}.", seen[0].signal, seen[1].signal, seen[2].signal));
  const auto steady = [&](hal::LightReading look, Piece piece) {
    return look.unrest <= kMostReferenceUnrest * references_.gap(piece);
  };
  return vision::has_contrast(references_, rules_) && steady(seen[0], Piece::kRobot) &&
         steady(seen[1], Piece::kVisitor) && steady(seen[2], Piece::kEmpty);
}

References ReferenceKeeper::read_landmarks() {
  return landmarks_in(
      look({.in_any_order = {{motion::kRobotLandmark}, {motion::kVisitorLandmark}, {motion::kBarePatch}},
            .next_look = motion::kPlatform}));
}

bool ReferenceKeeper::landmarks_hold(const References& landmarks) {
  log::debug(fmt::format("Landmarks: robot {}, visitor {}, bare patch {}.", landmarks.robot, landmarks.visitor,
                         landmarks.empty));
  if (!build_.feels_its_place && !vision::stand_out_alike(settled_, landmarks, rules_)) {
    // A passing shadow is gone at the second look, but a lost head is still lost unless it has homed.
    suspect_lost_steps();
    const References again = read_landmarks();
    require_light(again);
    // Both looks are held against the same references, so the second allows more for their noise.
    vision::LightRules noisy = rules_;
    noisy.least_contrast *= kNoiseOfSecondLook;
    if (!vision::stand_out_alike(settled_, again, rules_) && !vision::stand_out_alike(settled_, again, noisy))
      give_up_place("The reference pieces no longer read as they did");
    return false;
  }
  return std::ranges::all_of(std::array{Piece::kRobot, Piece::kVisitor, Piece::kEmpty}, [&](Piece piece) {
    return std::abs(landmarks.of(piece) - settled_.of(piece)) <=
           std::max(kMostDrift * settled_.gap(piece), rules_.least_contrast);
  });
}

std::vector<Sighting> ReferenceKeeper::read_corner() {
  return look({.in_order = {kGuideCorner.begin(), kGuideCorner.end()}});
}

bool ReferenceKeeper::corner_holds(const std::vector<Sighting>& sightings) {
  if (shows_corner(sightings, references_)) return true;
  suspect_lost_steps();
  // Steps may have been lost before the references were read, so the first miss only calls for fresh ones.
  if (!build_.feels_its_home && times_lost_at_calibration_ == 0) return false;
  // A change of the light fails the landmarks too, and says nothing about the place.
  if (landmarks_hold(read_landmarks()) && !shows_corner(read_corner(), references_))
    give_up_place("The guide tile that is furthest from the references was not seen");
  return false;
}

}  // namespace ttt::controller
