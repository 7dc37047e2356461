#include "vision/light/headroom.hpp"

#include <algorithm>
#include <cmath>

namespace ttt::vision {

double headroom(const LightScan& scan, const LightRules& rules) {
  double least = 1;
  for (const LightValue& cell : scan.cells) {
    double best = -1;
    for (const game::Piece piece : {game::Piece::kRobot, game::Piece::kVisitor, game::Piece::kEmpty}) {
      const double centre = scan.references.of(piece);
      const Band accepted = band(scan.references, piece, rules);
      const double reach = cell.value < centre ? centre - accepted.low : accepted.high - centre;
      if (reach > 0) best = std::max(best, 1 - std::abs(cell.value - centre) / reach);
    }
    least = std::min(least, best);
  }
  return least;
}

}  // namespace ttt::vision
