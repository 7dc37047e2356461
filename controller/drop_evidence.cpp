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
/// Noise may have been all that failed a look which found this much.
constexpr double kLeastHint = 0.4;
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
  const auto matches = [&](const vision::References& by) {
    return vision::classify(by, value_of(look), rules).piece == game::Piece::kRobot;
  };
  return matches(references) || (!inspecting && in_passing && matches(*in_passing));
}

bool DropEvidence::covers_spot(hal::LightReading look) const {
  return has_robots_colour(look) &&
         cover(look.signal) >= least_cover(1 - (inspecting ? kMostBareOnInspection : kMostBareAtAGlance));
}

bool DropEvidence::covers_half_spot(hal::LightReading look) const {
  // Noise alone gives a little unrest, which is not held against the look.
  const double slack = std::max(value_of(look).slack - rules.least_contrast / 4, 0.0);
  const double unsure = slack / std::abs(whole_piece - references.empty);
  const double least = least_cover(0.5 + (inspecting ? kSpareOnInspection : kSpareAtAGlance));
  return cover(look.signal) - unsure >= least && cover(look.signal) <= kMostCover;
}

bool DropEvidence::shows_piece(std::span<const hal::LightReading> looks, bool at_middle) const {
  return std::ranges::all_of(
      looks, [&](hal::LightReading look) { return at_middle ? covers_spot(look) : covers_half_spot(look); });
}

DropEvidence DropEvidence::without_shadows() const {
  DropEvidence changed = *this;
  changed.has_own_light = false;
  return changed;
}

bool DropEvidence::hints_at_piece(hal::LightReading look) const { return cover(look.signal) >= kLeastHint; }

DropEvidence DropEvidence::with_baseplate_at(double empty) const {
  const double factor = empty / references.empty;
  const auto scaled = [&](const vision::References& old) -> vision::References {
    return {old.robot * factor, old.visitor * factor, old.empty * factor};
  };
  DropEvidence changed = *this;
  changed.references = scaled(references);
  changed.whole_piece *= factor;
  if (in_passing) changed.in_passing = scaled(*in_passing);
  return changed;
}

}  // namespace ttt::controller
