#include "vision/light/shadow.hpp"

#include <algorithm>

#include "vision/light/numbers.hpp"

namespace ttt::vision {
namespace {

using game::Piece;

/// Returns whether `value`, which reads as `seen`, is also within the reach of a shadow on `truth`.
bool within_shadows_reach(const References& references, double value, Piece seen, Piece truth,
                          const LightRules& rules) {
  if (references.of(truth) <= references.of(seen)) return false;
  const double left = gap_in_shadow(references, truth, seen, rules);
  return value - references.of(seen) > std::min(left / 2, left - rules.least_contrast / 4);
}

}  // namespace

double shadow_share(const References& references, const LightRules& rules) {
  if (rules.own_light <= 0 || references.empty <= 0) return 0;
  // Whatever the baseplate has gained since it was measured is put down to the room.
  return std::max(rules.room_light / (rules.room_light + rules.own_light), 1 - rules.own_light / references.empty);
}

double gap_in_shadow(const References& references, Piece brighter, Piece darker, const LightRules& rules) {
  return references.of(brighter) * (1 - shadow_share(references, rules)) - references.of(darker);
}

bool shadow_can_fake(const References& references, Piece brighter, Piece darker, const LightRules& rules) {
  return references.of(brighter) > references.of(darker) &&
         gap_in_shadow(references, brighter, darker, rules) < least_gap_in_shadow(rules);
}

double margin_in_shadow(const References& references, const LightRules& rules) {
  const auto left = [&](Piece piece) {
    return references.of(piece) > references.empty ? gap_in_shadow(references, piece, Piece::kEmpty, rules)
                                                   : gap_in_shadow(references, Piece::kEmpty, piece, rules);
  };
  return std::min(left(Piece::kRobot), left(Piece::kVisitor));
}

bool numbers_suggest_shadow(const LightScan& scan, const LightRules& rules) {
  const std::optional<game::Board> board = classify(scan, rules).board();
  const auto may_be = [&](Piece seen, Piece truth) {
    return shadow_can_fake(scan.references, truth, seen, rules) && !board->cells(seen).empty() &&
           one_swap_gives_a_turn(*board, seen);
  };
  return board && (may_be(Piece::kRobot, Piece::kVisitor) || may_be(Piece::kVisitor, Piece::kRobot));
}

game::CellSet maybe_shadowed(const LightScan& scan, const LightRules& rules) {
  const References& references = scan.references;
  const BoardReading reading = classify(scan, rules);
  const std::optional<game::Board> board = reading.board();
  game::CellSet doubtful;
  for (const game::Cell cell : game::kCells) {
    const std::optional<Piece> seen = reading.cells.at(cell.index()).piece;
    if (!seen) continue;
    for (const Piece truth : {Piece::kRobot, Piece::kVisitor, Piece::kEmpty}) {
      const bool by_number =
          *seen != Piece::kEmpty && truth != Piece::kEmpty && shadow_can_fake(references, truth, *seen, rules);
      if (by_number ? board && one_swap_gives_a_turn(*board, *seen)
                    : within_shadows_reach(references, scan.cells.at(cell.index()).value, *seen, truth, rules)) {
        doubtful = doubtful.with(cell);
      }
    }
  }
  return doubtful;
}

}  // namespace ttt::vision
