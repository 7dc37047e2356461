#include "controller/drop_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/log.hpp"
#include "controller/error_codes.hpp"

namespace ttt::controller {
namespace {

using motion::Place;
using vision::References;

constexpr int kMostInspections = 3;

}  // namespace

bool DropCheck::landed(std::span<const hal::LightReading> glances) {
  // The sensor is on the head, so its reading of the drop proves nothing if the head had lost its place.
  return (!glances.empty() && keeper_.kept_its_place() && confirmed_by(glances, false) && keeper_.kept_its_place()) ||
         inspect();
}

DropEvidence DropCheck::evidence(bool inspecting) const {
  return {keeper_.references(), keeper_.settled().robot, rules_, build_.has_own_light,
          inspecting,           keeper_.in_passing()};
}

bool DropCheck::confirmed_by(std::span<const hal::LightReading> looks, bool inspecting) {
  const DropEvidence known = evidence(inspecting);
  std::optional<hal::LightReading> middle;
  const auto shown_by = [&](const DropEvidence& by) {
    if (by.shows_piece(looks, build_.reads_in_passing)) return true;
    // A wide spot that is at the side of a dark piece may read no darker than a shadow. In the middle it does.
    if (build_.reads_in_passing || !by.without_shadows().shows_piece(looks, false)) return false;
    if (!middle) middle = keeper_.look_at(Place::of(cell_));
    return by.covers_half_spot(*middle);
  };
  if (!shown_by(known)) return false;
  const auto is_robots = [&](hal::LightReading look) { return known.has_robots_colour(look); };
  if (known.sides_can_blur() && !std::ranges::all_of(looks, is_robots) && !is_robots(keeper_.look_at(Place::of(cell_))))
    return false;

  if (!build_.feels_its_place) {
    if (!build_.feels_a_slip && !keeper_.corner_holds(keeper_.read_corner())) return false;
    const References landmarks = keeper_.read_landmarks();
    return keeper_.landmarks_hold(landmarks) && shown_by(known.with_baseplate_at(landmarks.empty));
  }
  // A light that has faded looks like a dark piece, and a room that has brightened like a bright one.
  const References& references = keeper_.references();
  if (!build_.has_own_light && references.robot > references.empty) return true;
  const double patch = keeper_.look_at(motion::kBarePatch).signal;
  return std::abs(patch - references.empty) <= kMostDrift * std::abs(references.robot - references.empty) &&
         shown_by(known.with_baseplate_at(patch));
}

bool DropCheck::inspect() {
  log::info("The drop is in doubt, so it is looked at from both sides, with fresh references.");
  const References first = keeper_.settled();
  keeper_.suspect_lost_steps();
  for (int pass = 1; pass <= kMostInspections; ++pass) {
    keeper_.recalibrate_in_place(first);
    const std::vector<hal::LightReading> looks = carrier_.look_from_both_sides(cell_);
    if (!keeper_.kept_its_place()) continue;
    const bool is_there = confirmed_by(looks, true);
    if (!keeper_.kept_its_place()) continue;
    // Noise can fail a look from the side, and a change of a light that stays on leaves no trace in any look.
    const auto hints = [&](hal::LightReading look) { return evidence(true).hints_at_piece(look); };
    const bool near_miss = keeper_.needs_care() && std::ranges::all_of(looks, hints);
    const bool look_again = near_miss || (build_.has_own_light && pass == 1);
    if (is_there || pass == kMostInspections || !look_again) return is_there;
  }
  throw fault(codes::kDropUnconfirmed, "The head kept losing its place, so the robot cannot say where the piece fell.",
              fmt::format("Check {}, and see that the piece lies in its cell.", carrier_.parts_that_keep_place()));
}

}  // namespace ttt::controller
