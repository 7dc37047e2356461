#include "vision/light/landmarks.hpp"

#include <algorithm>
#include <cmath>

namespace ttt::vision {
namespace {

/// A landmark is in its place if it stands out from the baseplate as its reference did, to within this share.
constexpr double kMostLandmarkChange = 0.35;
/// Noise may change a faint landmark by up to this share, if the other one is plain enough to vouch for the place.
constexpr double kMostFaintChange = 0.55;

}  // namespace

bool stand_out_alike(const References& before, const References& after, const LightRules& rules) {
  const double plainest = std::max(std::abs(before.robot - before.empty), std::abs(before.visitor - before.empty));
  const double noise = kMostLandmarkChange * plainest >= rules.least_contrast ? rules.least_contrast : 0;
  const auto is_alike = [&](game::Piece piece) {
    const double was = before.of(piece) - before.empty;
    const double change = after.of(piece) - after.empty - was;
    double most = std::clamp(noise, kMostLandmarkChange * std::abs(was), kMostFaintChange * std::abs(was));
    // A lost head sees less of a piece. If the fainter one stands out more, it was first read near its edge.
    if (noise > 0 && std::abs(was) < plainest && change * was > 0)
      most = std::max(most, std::min(std::abs(was), std::abs(before.robot - before.visitor) / 2));
    return was != 0 && std::abs(change) <= most;
  };
  return is_alike(game::Piece::kRobot) && is_alike(game::Piece::kVisitor) &&
         (before.robot > before.visitor) == (after.robot > after.visitor);
}

double drift_at(double value, const References& before, const References& after) {
  double most = 0;
  for (const game::Piece piece : {game::Piece::kRobot, game::Piece::kVisitor, game::Piece::kEmpty}) {
    const double scale = std::min(std::abs(value) / std::max(std::abs(before.of(piece)), 1.0), 1.0);
    most = std::max(most, scale * std::abs(after.of(piece) - before.of(piece)));
  }
  return most;
}

}  // namespace ttt::vision
