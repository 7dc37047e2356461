#include "controller/drop_evidence.hpp"

#include <algorithm>
#include <cmath>

#include "controller/light_values.hpp"
#include "vision/light/shadow.hpp"

namespace ttt::controller {
namespace {

/// A dropped piece that leaves more than this share of the sensor's spot bare may be outside its cell.
constexpr double kMostBareAtAGlance = 0.17;
constexpr double kMostBareOnInspection = 0.22;
/// A look from the side must find half of the spot covered, and this much more for its noise.
constexpr double kSpareAtAGlance = 0.12;
constexpr double kSpareOnInspection = 0.06;
/// No piece reads further than this from the baseplate, as a share of what its reference does.
constexpr double kMostCover = 1.5;
/// Where the room's light has not been measured, a shadow is taken to fake this much of a dark piece.
constexpr double kUnmeasuredShadowCover = 0.6;

}  // namespace

double DropEvidence::cover(double value) const { return (value - references.empty) / (whole_piece - references.empty); }

double DropEvidence::least_cover(double wanted) const {
  if (!has_own_light || whole_piece > references.empty) return wanted;
  const double share = vision::shadow_share(references, rules);
  const double faked = rules.own_light > 0 ? cover(references.empty * (1 - share)) : kUnmeasuredShadowCover;
  return std::max(wanted, faked + kSpareAtAGlance);
}

bool DropEvidence::has_robots_colour(hal::LightReading look) const {
  // References that were read at rest lack the push that a glance gets from its approach over the baseplate.
  const bool pushed = !inspecting && whole_piece == references.robot;
  return vision::classify(references, value_of(look), rules).piece == game::Piece::kRobot ||
         (pushed &&
          vision::classify(references, {without_approach(look, references.empty)}, rules).piece == game::Piece::kRobot);
}

bool DropEvidence::covers_spot(hal::LightReading look) const {
  return has_robots_colour(look) &&
         cover(look.signal) >= least_cover(1 - (inspecting ? kMostBareOnInspection : kMostBareAtAGlance));
}

bool DropEvidence::covers_half_spot(hal::LightReading look) const {
  // Noise alone gives some unrest, so only half of the slack is held against the look.
  const double unsure = value_of(look).slack / 2 / std::abs(whole_piece - references.empty);
  const double least = least_cover(0.5 + (inspecting ? kSpareOnInspection : kSpareAtAGlance));
  return cover(look.signal) - unsure >= least && cover(look.signal) <= kMostCover;
}

DropEvidence DropEvidence::with_baseplate_at(double empty) const {
  const double factor = empty / references.empty;
  return {{references.robot * factor, references.visitor * factor, empty},
          whole_piece * factor,
          rules,
          has_own_light,
          inspecting};
}

}  // namespace ttt::controller
