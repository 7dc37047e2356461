#include "sim/optics.hpp"

#include <algorithm>

namespace ttt::sim {
namespace {

constexpr double kDarkest = 1023;
/// A piece on the platform is nearer the sensor, and so brighter.
constexpr double kPlatformGain = 1.1;

/// Returns the share of the sensor's square spot that a piece covers.
double covered(Point spot, double spot_mm, Point piece) {
  const auto along = [&](double apart) {
    return std::clamp(((kPieceMm + spot_mm) / 2 - std::abs(apart)) / spot_mm, 0.0, 1.0);
  };
  return along(spot.x - piece.x) * along(spot.y - piece.y);
}

/// Returns how much light comes back from what lies under the spot, with the bare baseplate as 1.
double reflectance(const PlantSpec& spec, const Pieces& pieces, double dullness, Point spot) {
  double seen = 1;
  const auto overlay = [&](const LoosePiece& piece) {
    const double share = covered(spot, spec.light.spot_mm, piece.centre);
    if (share == 0) return;
    const double raw = piece.side == game::Piece::kRobot ? std::lerp(spec.light.robot, spec.light.empty, dullness)
                                                         : spec.light.visitor;
    seen += share * ((kDarkest - raw) / (kDarkest - spec.light.empty) * (piece.on_platform ? kPlatformGain : 1) - seen);
  };
  overlay({game::Piece::kRobot, spec.robot_reference});
  overlay({game::Piece::kVisitor, spec.visitor_reference});
  for (const LoosePiece& piece : pieces.lying()) overlay(piece);
  return seen;
}

}  // namespace

int read_light(const PlantSpec& spec, const Pieces& pieces, const Lighting& lighting, Point spot, double lamp,
               Random& random) {
  if (lighting.gain == 0) return static_cast<int>(kDarkest);
  double room = spec.light.room * lighting.room;
  if (lighting.shadow && distance_mm(spot, lighting.shadow->centre) < lighting.shadow->radius_mm) {
    room *= lighting.shadow->light_left;
  }
  const double from_lamp = lighting.lamp_broken ? 0 : lamp * (kDarkest - spec.light.empty - LightSpec::kUsualRoom);
  const double raw = kDarkest - lighting.gain * (room + from_lamp) * reflectance(spec, pieces, lighting.dullness, spot);
  return static_cast<int>(std::lround(std::clamp(raw + random.normal(spec.light.noise), 0.0, kDarkest)));
}

}  // namespace ttt::sim
